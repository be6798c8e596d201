# Istio, from istio/api and istio/istio.

# Traffic.
- in: VirtualService.networking.istio.io
  at: spec
  references:
  - {path: hosts, to: Service., form: host, steers: true}
  - path: ["{http,tcp,tls}/route/destination/host", "http/{mirror,mirrors/destination}/host"]
    to: Service.
    form: host
    port: port
  - path: [gateways, "{http,tcp,tls}/match/gateways"]
    to: Gateway.networking.istio.io
    spelled: [<name>, <namespace>/<name>, ./<name>, <name>.<namespace>, <name>.<namespace>.svc.cluster.local]
    except: mesh
  - {path: http/delegate/name, to: VirtualService.networking.istio.io, namespace: namespace}
  # Without a gateway it only steers calls inside the mesh.
  serves: [{path: hosts, routes: true, paths: http/match/uri/*, when: {gateways: "!mesh"}, unlessOutside: true}]
- in: VirtualService.networking.istio.io
  at: spec
  references: [{path: "*/match/sourceNamespace", to: Namespace.}]
  selects: [{path: "*/match/sourceLabels", namespaces: sourceNamespace, peers: true}]
  ignores: http/{name,match/name}
- in: VirtualService.networking.istio.io
  destinations: ["spec/{http,tcp,tls}/route/destination", "spec/http/{mirror,mirrors/destination}"]
  takes:
    gateways: spec/gateways
    mesh: mesh
    audience: spec/exportTo
    hosts: spec/hosts
    rules: spec/{http,tcp,tls}
    matches: match
    defaults: uri.prefix=/
- in: DestinationRule.networking.istio.io
  subsets: {host: /spec/host, path: spec/subsets, addedLabels: ["*istio.io/*", "topology.*", "*pod-template-hash"]}
  references:
  - {path: spec/host, to: Service., form: host}
  - {path: "spec/**/tls/credentialName", to: Secret.}
  selects:
  - {path: spec/subsets/labels, peers: true, everywhere: {/spec/host: "*"}}
  - {path: spec/workloadSelector/matchLabels, required: true, optionalIn: istio-system}
  ignores: spec/subsets/name
# The gateway's pods read its Secrets in their own namespace, so the input need not have them.
- in: Gateway.networking.istio.io
  references: [{path: spec/servers/tls/credentialName, to: Secret., optional: true}]
  serves: [{path: spec/servers/hosts, routes: true, listens: true, form: scoped, unlessOutside: true}]
- in: Gateway.networking.istio.io
  references:
  - {path: "spec/servers/tls/{credentialNames,caCertCredentialName}", to: Secret., optional: true}
  - {path: spec/servers/hosts, to: Namespace., spelled: ["<name>/<any>"], withAddresses: true}
  selects: [{path: spec/selector, everywhere: {selector: "*"}}]
  ignores: spec/servers/{name,port}
  listeners: {path: spec/servers, hosts: hosts}
- in: Sidecar.networking.istio.io
  references:
  - {path: "spec/**/tls/{credentialName,credentialNames,caCertCredentialName}", to: Secret.}
  - {path: spec/egress/hosts, to: Namespace., spelled: ["<name>/<any>"], withAddresses: true}
  ignores: spec/{ingress,egress}/port
- in: "{Gateway,Sidecar}.networking.istio.io"
  makes: [{kind: Secret., names: <name>-cacert, namedAfter: "spec/**/tls/credentialName", pairs: true}]
- in: ServiceEntry.networking.istio.io
  outsideHosts: spec/hosts
  references: [{path: spec/endpoints/serviceAccount, to: ServiceAccount.}]
- in: "{VirtualService,DestinationRule,ServiceEntry}.networking.istio.io"
  references: [{path: spec/exportTo, to: Namespace.}]
- in: "{DestinationRule,ServiceEntry,Gateway}.networking.istio.io"
  references:
  - {path: "spec/**/subjectAltNames", to: ServiceAccount., spelled: ["spiffe://<any>/ns/<namespace>/sa/<name>"], optional: true}
- in: ServiceEntry.networking.istio.io
  selects: [{path: spec/workloadSelector/labels}]
- in: "{Sidecar,EnvoyFilter}.networking.istio.io"
  selects: [{path: spec/workloadSelector/labels, required: true, optionalIn: istio-system}]
- in: Sidecar.networking.istio.io
  exclusive: it is open which of the two counts
  governs: {unless: {spec/workloadSelector/labels: "*"}}
- in: EnvoyFilter.networking.istio.io
  references: [{path: spec/targetRefs/name}]
  governs: {unless: {spec/workloadSelector/labels: "*", spec/targetRefs: "*"}}
- in: WorkloadEntry.networking.istio.io
  references: [{path: spec/serviceAccount, to: ServiceAccount.}]
- in: WorkloadGroup.networking.istio.io
  references: [{path: spec/template/serviceAccount, to: ServiceAccount.}]

# Policies.
- in: [AuthorizationPolicy.security.istio.io, RequestAuthentication.security.istio.io, Telemetry.telemetry.istio.io]
  references: [{path: "spec/{targetRef,targetRefs}/name"}]
- in: WasmPlugin.extensions.istio.io
  references:
  - {path: "spec/{targetRef,targetRefs}/name"}
  - {path: spec/imagePullSecret, to: Secret.}
- in: ["{AuthorizationPolicy,PeerAuthentication,RequestAuthentication}.security.istio.io", Telemetry.telemetry.istio.io, WasmPlugin.extensions.istio.io, ProxyConfig.networking.istio.io]
  selects: [{path: spec/selector/matchLabels, required: true, optionalIn: istio-system}]
  governs: {unless: {spec/selector/matchLabels: "*", spec/targetRef: "*", spec/targetRefs: "*"}}
- in: Telemetry.telemetry.istio.io
  ignores: spec/*/providers
  exclusive: it is open which of the two counts
- in: AuthorizationPolicy.security.istio.io
  references:
  - {path: "spec/rules/from/source/{principals,notPrincipals}", to: Namespace., spelled: &all ["<any>/ns/<name>/*", "<any>/ns/<name>/sa/*"]}
  - {path: "spec/rules/from/source/{principals,notPrincipals}", to: ServiceAccount., spelled: ["*/sa/<name>"], anywhere: true}
  - {path: "spec/rules/from/source/{serviceAccounts,notServiceAccounts}", to: ServiceAccount., spelled: &account [<name>, <namespace>/<name>]}
  - {path: "spec/rules/from/source/{namespaces,notNamespaces}", to: Namespace.}
  - {path: "spec/rules/when/{values,notValues}", when: {key: source.principal}, to: Namespace., spelled: *all}
  - {path: "spec/rules/when/{values,notValues}", when: {key: source.principal}, to: ServiceAccount., spelled: ["*/sa/<name>"], anywhere: true}
  - {path: "spec/rules/when/{values,notValues}", when: {key: source.principal}, to: ServiceAccount., spelled: [<any>/ns/<namespace>/sa/<name>]}
  - {path: "spec/rules/when/{values,notValues}", when: {key: source.serviceAccount}, to: ServiceAccount., spelled: *account}
  - {path: "spec/rules/when/{values,notValues}", when: {key: source.namespace}, to: Namespace.}
  ignores: spec/provider
- in: AuthorizationPolicy.security.istio.io
  references:
  - {path: "spec/rules/from/source/{principals,notPrincipals}", to: ServiceAccount., spelled: [<any>/ns/<namespace>/sa/<name>]}

# Gateways that Istio deploys.
- in: Gateway.gateway.networking.k8s.io
  makes:
  - {kind: Service., names: <name>-<each>, each: spec/gatewayClassName, when: &istio {spec/gatewayClassName: istio}}
  - {kind: Deployment.apps, names: <name>-<each>, each: spec/gatewayClassName, when: *istio}
  - {kind: ServiceAccount., names: <name>-<each>, each: spec/gatewayClassName, when: *istio}
  - {kind: "{Service.,Deployment.apps,ServiceAccount.}", names: <name>, when: {spec/gatewayClassName: istio-waypoint}}
  - {kind: Pod., labels: {gateway.networking.k8s.io/gateway-name: <name>}}
- in: "{Namespace,Service}."
  includes: [{part: waypoint, at: metadata/labels}]
- in: pod
  includes: [{part: waypoint, at: ../metadata/labels}]
  injectedPorts: http-envoy-prom
- in: waypoint
  references:
  - {path: istio.io\/use-waypoint, to: Gateway.gateway.networking.k8s.io, namespace: istio.io\/use-waypoint-namespace, except: none}
