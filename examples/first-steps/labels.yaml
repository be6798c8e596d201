# yaml-language-server: $schema=../../functions/replace/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Replacer
metadata:
  name: labels
  annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}
replacements:
- source: {self: true, fieldPath: metadata.name}
  targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.app], options: {create: true}}]
