# yaml-language-server: $schema=../../../functions/pipeline/schema.json
kind: Pipeline
env: [PR, TAG]
# Helm shows no warning, so each one that is not accepted here fails the run.
strict: true
accept: [needs-setup, unused-accept]
steps:
- kind: Preview
  name: pr-${PR}
  from: shop
  images: ["nginx:${TAG}"]
