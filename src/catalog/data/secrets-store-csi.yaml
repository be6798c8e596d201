# The Secrets Store CSI driver, from kubernetes-sigs/secrets-store-csi-driver.

- in: SecretProviderClass.secrets-store.csi.x-k8s.io
  makes: [{kind: Secret., given: spec/secretObjects/secretName}]
  ignores: "spec/{parameters,secretObjects/data}"
- in: volume
  references: [{path: csi/volumeAttributes/secretProviderClass, to: SecretProviderClass.secrets-store.csi.x-k8s.io}]
- in: SecretProviderClass.secrets-store.csi.x-k8s.io
  fetches: {from: [spec/parameters]}
