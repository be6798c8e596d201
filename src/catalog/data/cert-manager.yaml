# cert-manager, from cert-manager/cert-manager.

- in: "*"
  at: metadata/annotations
  references:
  - {path: cert-manager.io\/issuer, to: Issuer, kindAt: cert-manager.io\/issuer-kind, groupAt: cert-manager.io\/issuer-group}
  - {path: cert-manager.io\/cluster-issuer, to: ClusterIssuer}
  - {path: cert-manager.io\/inject-ca-from, to: Certificate.cert-manager.io, spelled: &either [<namespace>/<name>, <name>]}
  - {path: cert-manager.io\/inject-ca-from-secret, to: Secret., spelled: *either}
- in: Ingress
  requests:
  - path: spec/tls/secretName
    whenAny: {/metadata/annotations/cert-manager.io\/issuer: "*", /metadata/annotations/cert-manager.io\/cluster-issuer: "*", /metadata/annotations/kubernetes.io\/tls-acme: "true"}
- in: Ingress
  serves: [{path: metadata/annotations/cert-manager.io\/common-name, form: subject, length: 64, certifies: true}]
- in: "{Gateway,ListenerSet}.gateway.networking.k8s.io"
  requests:
  - path: spec/listeners/tls/certificateRefs/name
    whenAny: {/metadata/annotations/cert-manager.io\/issuer: "*", /metadata/annotations/cert-manager.io\/cluster-issuer: "*", /metadata/annotations/kubernetes.io\/tls-acme: "true"}
- in: Certificate.cert-manager.io
  references:
  - {path: spec/issuerRef/name, to: Issuer.cert-manager.io}
  - {path: spec/keystores/*/passwordSecretRef/name, to: Secret.}
  makes: [{kind: Secret., given: spec/secretName}]
  serves:
  - {path: spec/dnsNames, certifies: true}
  - {path: spec/commonName, form: subject, length: 64, certifies: true, unless: {isCA: "true"}}
- in: Certificate.cert-manager.io
  # A certificate for a Service has its short name too.
  references: [{path: spec/dnsNames, to: Service., form: alias, optional: true}]
- in: Issuer.cert-manager.io
  includes: [{part: issuer, at: spec}]
# A ClusterIssuer reads Secrets only from the controller's --cluster-resource-namespace.
- in: ClusterIssuer.cert-manager.io
  includes: [{part: issuer, at: spec, home: cert-manager}]
- in: ClusterIssuer
  clusterScoped: true
- in: "{Issuer,ClusterIssuer}.cert-manager.io"
  at: spec/acme/solvers/http01
  references:
  - {path: ingress/name, to: Ingress}
  - {path: gatewayHTTPRoute/parentRefs/name, to: Gateway.gateway.networking.k8s.io, namespace: namespace}
- in: "{Issuer,ClusterIssuer}.cert-manager.io"
  references: [{path: spec/acme/solvers/http01/ingress/ingressClassName, to: IngressClass}]
- in: Issuer.cert-manager.io
  makes: [{kind: Secret., given: spec/acme/privateKeySecretRef/name}]
- in: ClusterIssuer.cert-manager.io
  makes: [{kind: Secret., given: spec/acme/privateKeySecretRef/name, home: cert-manager}]
- in: issuer
  references:
  - path:
    - ca/secretName
    - acme/{privateKeySecretRef,externalAccountBinding/keySecretRef}/name
    - acme/solvers/dns01/{azureDNS/clientSecret,cloudDNS/serviceAccount,digitalocean/token,rfc2136/tsigSecret}SecretRef/name
    - acme/solvers/dns01/{cloudflare/apiKey,cloudflare/apiToken,route53/accessKeyID,route53/secretAccessKey}SecretRef/name
    - vault/{caBundleSecretRef,auth/tokenSecretRef,auth/*/secretRef}/name
    - venafi/{tpp/credentialsRef,cloud/apiTokenSecretRef}/name
    to: Secret.
  - {path: vault/auth/kubernetes/serviceAccountRef/name, to: ServiceAccount.}
- in: issuer
  references:
  - {path: "**/name", under: "*SecretRef", to: Secret.}
  - {path: "{venafi/*/credentialsRef/name,vault/auth/clientCertificate/secretName}", to: Secret.}
  - {path: "**/serviceAccountRef/name", to: ServiceAccount.}
- in: volume
  at: csi/volumeAttributes
  references:
  - {path: csi.cert-manager.io\/issuer-name, to: Issuer, kindAt: csi.cert-manager.io\/issuer-kind, groupAt: csi.cert-manager.io\/issuer-group}
