# yaml-language-server: $schema=../../functions/ansible-job/schema.json
apiVersion: fn.krmkit.dev/v1
kind: AnsibleJob
metadata:
  name: set-clock
  namespace: ops
  annotations: {config.kubernetes.io/function: "exec: {path: krm-ansible-job}"}
spec:
  image: registry.example.com/runner:${TAG}
  entrypoint: stock
  playbookContents: |
    - hosts: all
      roles: [acme.site.ntp]
  extraVars:
    ntp_servers: [0.pool.ntp.org, 1.pool.ntp.org]
  extraMounts:
  - volumes: [{name: inventory, secret: {secretName: inventory}}]
    mounts: [{name: inventory, mountPath: /runner/inventory/hosts, subPath: hosts}]
