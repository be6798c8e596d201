# yaml-language-server: $schema=../../../functions/interpolate/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Interpolator
metadata:
  name: inherit
  annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}
inherit: true
