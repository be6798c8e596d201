# yaml-language-server: $schema=../../functions/interpolate/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Interpolator
metadata:
  name: vars
  annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}
vars:
- name: PREFIX
  objref: {apiVersion: v1, kind: ConfigMap, name: site}
  fieldref: {fieldpath: data.prefix}
ignore: [host]
