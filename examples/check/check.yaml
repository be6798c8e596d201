# yaml-language-server: $schema=../../functions/check/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Check
metadata:
  name: wiring
  annotations:
    config.kubernetes.io/function: "exec: {path: krm-check}"
strict: true
accept:
# The platform team creates this Secret in every namespace.
- {code: missing-object, kind: Deployment, name: web, field: spec.template.spec.imagePullSecrets}
