# The Gateway API, from kubernetes-sigs/gateway-api.

- in: "{HTTPRoute,GRPCRoute,TLSRoute,TCPRoute,UDPRoute}"
  references:
  - {path: spec/parentRefs/name, to: Gateway.gateway.networking.k8s.io, namespace: namespace}
  - {path: spec/rules/backendRefs/name, to: Service., namespace: namespace, port: port}
  gateways: spec/parentRefs
  ignores: spec/{parentRefs/sectionName,rules/name}
- in: "{HTTPRoute,GRPCRoute,TLSRoute,TCPRoute,UDPRoute}"
  takes:
    gateways: spec/parentRefs
    hosts: spec/hostnames
    rules: spec/rules
    matches: matches
    defaults: [path.type=PathPrefix, path.value=/]
- in: "{Gateway,ListenerSet}.gateway.networking.k8s.io"
  listeners: {path: spec/listeners, hosts: hostname}
# A listener for TCP or UDP serves one route.
- in: "{TCPRoute,UDPRoute}"
  servesAll: [{path: spec, paths: "parentRefs/{sectionName,port}"}]
- in: "{HTTPRoute,GRPCRoute}"
  at: spec/rules/{,backendRefs/}filters
  references:
  - {path: requestMirror/backendRef/name, to: Service., namespace: namespace, port: port}
  - {path: extensionRef/name}
- in: HTTPRoute
  references: [{path: "spec/**/externalAuth/backendRef/name", to: Service., namespace: namespace}]
  ignores: spec/rules/matches
- in: "{HTTPRoute,GRPCRoute,TLSRoute}"
  serves: [{path: spec/hostnames, routes: true, paths: &paths "rules/matches/{path/value,method/service}"}]
  servesAll: [{path: spec, unless: {hostnames: "*"}, paths: *paths, hostAt: [hostnames, "-"]}]
- in: "{Gateway,ListenerSet}.gateway.networking.k8s.io"
  references: [{path: spec/listeners/tls/certificateRefs/name, to: Secret., namespace: namespace}]
  serves: [{path: spec/listeners/hostname, routes: true, listens: true}]
  selects: [{path: "spec/**/namespaces/selector", of: Namespace., peers: true}]
  ignores: spec/listeners/name
- in: Gateway.gateway.networking.k8s.io
  references:
  - {path: spec/gatewayClassName, to: GatewayClass}
  - {path: spec/infrastructure/parametersRef/name}
- in: Gateway.gateway.networking.k8s.io
  references:
  - {path: spec/tls/backend/clientCertificateRef/name, to: Secret., namespace: namespace}
  - {path: "spec/tls/frontend/**/caCertificateRefs/name", namespace: namespace}
  claims: [{what: IP address, pickedAnew: true, path: spec/addresses/value, within: /spec/addresses}]
- in: ListenerSet.gateway.networking.k8s.io
  references: [{path: spec/parentRef/name, to: Gateway.gateway.networking.k8s.io, namespace: namespace}]
- in: GatewayClass
  clusterScoped: true
  references: [{path: spec/parametersRef/name}]
- in: ReferenceGrant
  references: [{path: spec/to/name, optional: true}]
- in: ReferenceGrant
  references: [{path: spec/from/namespace, to: Namespace.}]
- in: BackendTLSPolicy
  references: [{path: "spec/{targetRefs,validation/caCertificateRefs}/name"}]
  ignores: spec/targetRefs/sectionName
- in: labels
  references: [{key: gateway.networking.k8s.io/gateway-name, to: Gateway.gateway.networking.k8s.io}]
