# ExternalDNS, from kubernetes-sigs/external-dns. Its annotation `target` is where a record points, and is not served.

- in: "{Service.,Ingress,HTTPRoute,GRPCRoute,TLSRoute,TCPRoute,UDPRoute,Gateway,VirtualService,IngressRoute,HTTPProxy,Route}"
  at: metadata/annotations
  serves: [{path: &hosts "external-dns.{alpha.,}kubernetes.io\\/{,internal-}hostname", form: commas}]
  claims: [{what: DNS record, path: *hosts, commas: true}]
- in: Cluster.postgresql.cnpg.io
  at: spec/managed/services/additional/serviceTemplate/metadata/annotations
  serves: [{path: &hosts "external-dns.{alpha.,}kubernetes.io\\/{,internal-}hostname", form: commas}]
  claims: [{what: DNS record, path: *hosts, commas: true}]
- in: DNSEndpoint.externaldns.k8s.io
  serves: [{path: spec/endpoints/dnsName}]
  claims: [{what: DNS record, path: spec/endpoints/dnsName}]
# An operator, a gateway or a chart hands annotations on to the Services that it makes.
- in: custom
  includes: [{part: annotations, at: "**/annotations"}]
- in: annotations
  serves: [{path: &hosts "external-dns.{alpha.,}kubernetes.io\\/{,internal-}hostname", form: commas}]
  claims: [{what: DNS record, path: *hosts, commas: true}]
