# yaml-language-server: $schema=../../functions/replace/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Replacer
metadata:
  name: virtual-service-host
  annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}
valuesFrom: [{kind: ConfigMap, name: cluster}]
replacements:
- sources: {NAME: {self: true, fieldPath: metadata.name}}
  template: ${NAME}.${DOMAIN}
  targets: [{select: {kind: VirtualService}, fieldPaths: [spec.hosts.0]}]
