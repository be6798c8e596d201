# The controllers that copy a Secret or a ConfigMap, from emberstack/kubernetes-reflector and mittwald/kubernetes-replicator.

- in: "{Secret,ConfigMap}."
  filledWhen:
    metadata/annotations/reflector.v1.k8s.emberstack.com\/reflects: "*"
    metadata/annotations/replicator.v1.mittwald.de\/replicate-from: "*"
    metadata/annotations/fluxcd.controlplane.io\/copyFrom: "*"
# A copy would overwrite the object of that name in other namespaces, and its deletion would delete it.
- in: "*"
  drops: [{path: "metadata/annotations/replicator.v1.mittwald.de\\/replicate-to{,-matching}"}]
- in: "{ExternalSecret.external-secrets.io,SealedSecret.bitnami.com,Certificate.cert-manager.io}"
  drops: [{path: "spec/**/annotations/replicator.v1.mittwald.de\\/replicate-to{,-matching}"}]
- in: "{Secret,ConfigMap}."
  spreadsWhen:
    metadata/annotations/reflector.v1.k8s.emberstack.com\/reflection-auto-enabled: "true"
    metadata/annotations/replicator.v1.mittwald.de\/replicate-to: "*"
    metadata/annotations/replicator.v1.mittwald.de\/replicate-to-matching: "*"
