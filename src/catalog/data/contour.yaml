# Contour, from projectcontour/contour.

- in: HTTPProxy.projectcontour.io
  at: spec
  references:
  - {path: "{routes,tcpproxy}/services/name", to: Service., port: port}
  - {path: "{includes,tcpproxy/includes,tcpproxy/include}/name", to: HTTPProxy.projectcontour.io, namespace: namespace}
  - {path: virtualhost/authorization/extensionRef/name, to: ExtensionService.projectcontour.io, namespace: namespace}
  - {path: [virtualhost/tls/secretName, "**/{caSecret,crlSecret}"], to: Secret., spelled: [<name>, <namespace>/<name>]}
  serves: [{path: virtualhost/fqdn, routes: true}]
  ignores: virtualhost/jwtProviders/name
- in: ExtensionService.projectcontour.io
  references: [{path: spec/services/name, to: Service., port: port}]
- in: TLSCertificateDelegation.projectcontour.io
  references:
  - {path: spec/delegations/secretName, to: Secret.}
  - {path: spec/delegations/targetNamespaces, to: Namespace.}
- in: HTTPProxy.projectcontour.io
  takes: {classes: spec/ingressClassName, hosts: spec/virtualhost/fqdn, needsHostIn: "*", marks: "*/ingress.class"}
