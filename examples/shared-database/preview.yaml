# yaml-language-server: $schema=../../functions/preview/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Preview
metadata:
  name: preview
  annotations: {config.kubernetes.io/function: "exec: {path: krm-preview}"}
env: [PR]
name: pr-${PR}
# The database's Service becomes an alias, and its settings stay behind with it.
share: [{kind: StatefulSet, name: mysql}]
