# yaml-language-server: $schema=../../functions/replace/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Replacer
metadata:
  name: version-label
  annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}
replacements:
- source:
    self: true
    fieldPath: spec.template.spec.containers.0.image
    options: {pattern: ':([^:/]+)$'}
  targets:
  - select: {kind: Deployment|StatefulSet}
    fieldPaths: ["metadata.labels.[app.kubernetes.io/version]"]
    options: {create: true}
