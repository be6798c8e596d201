# External Secrets Operator, from external-secrets/external-secrets.

- in: "{ClusterExternalSecret,ClusterSecretStore,ClusterPushSecret}.external-secrets.io"
  clusterScoped: true
- in: ClusterGenerator.generators.external-secrets.io
  clusterScoped: true
- in: externalSecret
  references:
  - {path: "{secretStoreRef,data/sourceRef/storeRef,dataFrom/sourceRef/storeRef}/name", to: SecretStore.external-secrets.io}
  - {path: dataFrom/sourceRef/generatorRef/name}
  - {path: target/template/templateFrom/configMap/name, to: ConfigMap.}
  - {path: target/template/templateFrom/secret/name, to: Secret.}
  - {path: target/name, to: Secret., fills: true, optional: true, unless: {manifest/kind: "*"}}
  ignores: "{data/remoteRef,dataFrom/extract,dataFrom/find}"
- in: ExternalSecret.external-secrets.io
  includes: [{part: externalSecret, at: spec}]
  makes:
  - {kind: Secret., given: spec/target/name, unless: {spec/target/manifest/kind: "*", spec/target/creationPolicy: [Merge, None]}}
  - {kind: Secret., names: <name>, unless: {spec/target/manifest/kind: "*", spec/target/name: "*", spec/target/creationPolicy: [Merge, None]}}
  - {kind: ConfigMap., given: spec/target/name, when: {spec/target/manifest/kind: ConfigMap}, unless: {spec/target/creationPolicy: [Merge, None]}}
  - {kind: ConfigMap., names: <name>, when: {spec/target/manifest/kind: ConfigMap}, unless: {spec/target/name: "*", spec/target/creationPolicy: [Merge, None]}}
  - {kind: Secret., names: <name>, pairs: true, when: {spec/target/creationPolicy: Merge}, unless: {spec/target/name: "*"}}
  claims:
  - {what: Secret, path: spec/target/name, namespaced: true, unless: {creationPolicy: [Merge, None]}}
- in: ClusterExternalSecret.external-secrets.io
  includes: [{part: externalSecret, at: spec/externalSecretSpec}]
  references: [{path: spec/namespaces, to: Namespace.}]
  selects: [{path: "spec/{namespaceSelector,namespaceSelectors}", of: Namespace., peers: true}]
  makes:
  - {kind: ExternalSecret.external-secrets.io, given: spec/externalSecretName}
  - {kind: ExternalSecret.external-secrets.io, names: <name>, unless: {spec/externalSecretName: "*"}}
  - {kind: Secret., given: spec/externalSecretSpec/target/name, unless: {spec/externalSecretSpec/target/creationPolicy: [Merge, None]}}
  - {kind: Secret., given: spec/externalSecretName, unless: {spec/externalSecretSpec/target/name: "*"}}
  - {kind: Secret., names: <name>, unless: {spec/externalSecretName: "*", spec/externalSecretSpec/target/name: "*"}}
- in: PushSecret.external-secrets.io
  at: spec
  references:
  - {path: secretStoreRefs/name, to: SecretStore.external-secrets.io}
  - {path: "{selector,template/templateFrom}/secret/name", to: Secret.}
  - {path: template/templateFrom/configMap/name, to: ConfigMap.}
  ignores: data/match
- in: "{SecretStore,ClusterSecretStore}.external-secrets.io"
  at: spec/provider
  includes: [{part: keyed}]
  references:
  - {path: "**/caProvider/name", kindAt: type}
  - {path: "**/credConfig/name", to: ConfigMap.}
  - {path: "{**/serviceAccountRef,kubernetes/auth/serviceAccount}/name", to: ServiceAccount.}
- in: ClusterSecretStore.external-secrets.io
  references: [{path: spec/conditions/namespaces, to: Namespace.}]
  selects: [{path: spec/conditions/namespaceSelector, of: Namespace., peers: true}]
- in: ExternalSecret.external-secrets.io
  fetches:
    # A generator makes its values up.
    given: spec/{data,dataFrom/extract,dataFrom/find}
    from: [spec/secretStoreRef/name, "spec/{data/remoteRef/key,dataFrom/extract/key,dataFrom/find}"]
- in: "{PushSecret,ClusterPushSecret}.external-secrets.io"
  ownsOutside: {}
- in: SecretStore.external-secrets.io
  purpose: destination
