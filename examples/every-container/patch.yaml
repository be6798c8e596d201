# yaml-language-server: $schema=../../functions/patch/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Patcher
metadata:
  name: every-container
  annotations: {config.kubernetes.io/function: "exec: {path: krm-patch}"}
patches:
- at: $container
  merge:
    env: [{name: SSL_CERT_DIR, value: /etc/company-ca}]
    volumeMounts: [{name: company-ca, mountPath: /etc/company-ca, readOnly: true}]
- at: $pod.spec.volumes
  merge: [{name: company-ca, configMap: {name: company-ca}}]
- at: $container.resources.requests
  default: {cpu: 100m}
