# yaml-language-server: $schema=../../functions/prefix/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Prefixer
metadata:
  name: staging-hosts
  annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}
prefix: staging-
fieldSpecs:
- {kind: Ingress, path: spec/rules/host}
- {kind: Ingress, path: spec/tls/hosts}
