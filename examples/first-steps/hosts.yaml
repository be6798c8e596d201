# yaml-language-server: $schema=../../functions/prefix/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Prefixer
metadata:
  name: hosts
  annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}
prefix: qa-
fieldSpecs: [{kind: Certificate, path: spec/dnsNames}]
