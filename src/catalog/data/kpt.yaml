# kpt, from kptdev/kpt.

- in: "*"
  references:
  - path: metadata/annotations/config.kubernetes.io\/depends-on
    commas: true
    optional: true
    spelled: [<group>/namespaces/<namespace>/<kind>/<name>, <group>/<kind>/<name>]
# Under another name or namespace, the next apply loses track of what to prune.
- in: ResourceGroup.kpt.dev
  fixed: [{andNamespace: true}]
  ignores: spec
- in: ConfigMap.
  fixed: [{when: {metadata/labels/cli-utils.sigs.k8s.io\/inventory-id: "*"}, andNamespace: true}]
