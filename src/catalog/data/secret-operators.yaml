# What hands credentials to an app: Vault's injectors, SOPS, 1Password, Strimzi's access operator, and the many
# operators whose kind ends in Secret.

- in: "*Secret"
  fetches:
    # These hold their values in the open, make them up, or send them away.
    unless: {kind: "{Secret,PushSecret,ClusterPushSecret,StringSecret,RandomSecret,ExternalSecret}"}
    from: ["spec/**/{path,mount,itemPath,secretsPath,envSlug,config,secretPath}"]
- in: ["*OnePasswordItem", "*KafkaAccess", "*AzureKeyVaultSecret"]
  fetches: {from: ["spec/{itemPath,mount,vault/name,kafka/name}"]}
- in: Secret.
  fetches: {given: sops}
- in: pod
  fetches:
    given: ../metadata/annotations/{vault.hashicorp.com\/agent-inject,vault.security.banzaicloud.io\/vault-role}
    unless: {../metadata/annotations/vault.hashicorp.com\/agent-inject: "false"}
    from: ["../metadata/annotations/{vault.hashicorp.com\\/role,vault.security.banzaicloud.io\\/vault-role}"]
- in: custom
  fetches:
    given: "**/podAnnotations/vault.hashicorp.com\\/agent-inject"
    from: ["**/podAnnotations/vault.hashicorp.com\\/role"]
