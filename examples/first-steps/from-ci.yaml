# yaml-language-server: $schema=../../functions/interpolate/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Interpolator
metadata:
  name: from-ci
  annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}
env: [TAG]
