# yaml-language-server: $schema=../../../functions/interpolate/schema.json
# A resource, not a transformer: the top layer resolves it, when the names are final.
apiVersion: fn.krmkit.dev/v1
kind: Interpolator
metadata:
  name: vars
  annotations: {config.kubernetes.io/local-config: "true"}
vars:
- name: DB
  objref: {apiVersion: v1, kind: Service, name: db}
