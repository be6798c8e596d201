# yaml-language-server: $schema=../../functions/preview/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Preview
metadata:
  name: preview
  annotations: {config.kubernetes.io/function: "exec: {path: krm-preview}"}
env: [PR, TAG]
name: pr-${PR}
images: ["registry.example.com/shop:${TAG}"]
