# yaml-language-server: $schema=../../functions/replace/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Replacer
metadata:
  name: tls-hosts
  annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}
replacements:
- source: {self: true, fieldPath: spec.rules.*.host}
  targets:
  - select: {kind: Ingress}
    fieldPaths: [spec.tls.0.hosts]
    options: {optional: true}
