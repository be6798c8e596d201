# yaml-language-server: $schema=../../functions/replace/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Replacer
metadata:
  name: embedded-file
  annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}
replacements:
- source: {kind: Service, name: db, fieldPath: spec.ports.0.port}
  targets: [{select: {kind: ConfigMap, name: app}, fieldPaths: ["data.[app.toml].database.port"]}]
