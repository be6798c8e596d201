# Kinds that own something outside the cluster, from the manuals of Crossplane, AWS Controllers for Kubernetes, Config
# Connector, the Azure Service Operator, tofu-controller, and the operators of HCP Terraform, Cloudflare, Aiven and Atlas.

- in: ["*.*.upbound.io", "*.*.crossplane.io"]
  ownsOutside: {whenAny: {spec/forProvider: "*", spec/providerConfigRef: "*"}}
- in: "*.*.services.k8s.aws"
  ownsOutside: {unless: {metadata/annotations/services.k8s.aws\/read-only: "true"}}
- in: "*.*.cnrm.cloud.google.com"
  ownsOutside: {}
- in: "*.*.azure.com"
  ownsOutside: {unless: {apiVersion: karpenter.*, metadata/annotations/serviceoperator.azure.com\/reconcile-policy: skip}}
- in: Terraform.infra.contrib.fluxcd.io
  ownsOutside: {unless: {spec/planOnly: "true"}}
- in: ["*.{app.terraform.io,networking.cfargotunnel.com,cloudflare-operator.io,aiven.io,atlas.mongodb.com}"]
  ownsOutside: {}
# A Crossplane claim has the user's own group, and is known by its fields.
- in: custom
  ownsOutside:
    whenAny: {spec/crossplane: "*", spec/compositionRef: "*", spec/compositionSelector: "*", spec/writeConnectionSecretToRef: "*"}
