# Traefik, from traefik/traefik. Its older group is traefik.containo.us.

- in: IngressRoute
  references:
  - {path: "spec/**/middlewares/name", to: Middleware, spelled: &crd [<namespace>-<name>@kubernetescrd]}
  - {path: spec/routes/services/name, to: TraefikService, spelled: *crd}
  - {path: spec/routes/services/middlewares/name, to: Middleware, namespace: namespace}
  - {path: spec/routes/services/serversTransport, to: ServersTransport, spelled: [<namespace>-<name>@kubernetescrd, <name>]}
  - {path: spec/parentRefs/name, to: IngressRoute, namespace: namespace}
- in: IngressRoute
  references: [{path: spec/routes/middlewares/name, to: Middleware, namespace: namespace}]
- in: "{IngressRoute,IngressRouteTCP}"
  references:
  - {path: spec/routes/services/name, to: Service., namespace: namespace, port: port}
  - {path: spec/tls/secretName, to: Secret.}
  serves:
  - {path: spec/routes/match, routes: true, form: rule}
  - {path: "spec/tls/domains/{main,sans}", certifies: true}
- in: "{IngressRoute,IngressRouteTCP}"
  references:
  - {path: spec/tls/options/name, to: TLSOption, spelled: [<namespace>-<name>@kubernetescrd]}
  - {path: spec/tls/options/name, to: TLSOption, namespace: namespace}
  - {path: spec/tls/store/name, to: TLSStore, namespace: namespace}
- in: IngressRoute
  servesAll: [{path: spec/routes, unless: {match: "*Host*", ../parentRefs: "*"}, paths: match}]
- in: IngressRouteTCP
  references:
  - {path: spec/routes/middlewares/name, to: MiddlewareTCP, namespace: namespace}
  - {path: spec/routes/services/serversTransport, to: ServersTransportTCP, spelled: [<namespace>-<name>@kubernetescrd, <name>]}
- in: IngressRouteUDP
  references: [{path: spec/routes/services/name, to: Service., namespace: namespace, port: port}]
  servesAll: [{path: spec, paths: entryPoints}]
- in: Middleware.traefik.{io,containo.us}
  at: spec
  references:
  - {path: chain/middlewares/name, to: Middleware, spelled: [<namespace>-<name>@kubernetescrd]}
  - {path: chain/middlewares/name, to: Middleware, namespace: namespace}
  - {path: "plugin/**/*", to: Secret., spelled: ["urn:k8s:secret:<name>:<any>"]}
  - {path: errors/service/name, to: Service., namespace: namespace, port: port}
  - {path: ["{basicAuth,digestAuth}/secret", "**/tls/{caSecret,certSecret}"], to: Secret.}
- in: TraefikService.traefik.{io,containo.us}
  at: spec/{weighted/services,highestRandomWeight/services,mirroring,mirroring/mirrors,failover/service,failover/fallback}
  references:
  - {path: name, to: Service., namespace: namespace, port: port}
  - {path: middlewares/name, to: Middleware, namespace: namespace}
  - {path: serversTransport, to: ServersTransport}
- in: "{ServersTransport,ServersTransportTCP}.traefik.{io,containo.us}"
  references:
  - {path: "spec/**/{certificatesSecrets,rootCAsSecrets,rootCAs/secret}", to: Secret.}
  - {path: "spec/**/rootCAs/configMap", to: ConfigMap.}
- in: TLSOption.traefik.{io,containo.us}
  references: [{path: spec/clientAuth/secretNames, to: Secret.}]
- in: TLSStore.traefik.{io,containo.us}
  references: [{path: "spec/{certificates,defaultCertificate}/secretName", to: Secret.}]
- in: "{TLSOption,TLSStore}.traefik.{io,containo.us}"
  fixed: [{names: default}]
  claims: [{what: default TLS setting, path: metadata/name, with: [/kind], when: {name: default}}]
- in: "{Ingress,Service.}"
  at: metadata/annotations
  references:
  - {path: "traefik.ingress.kubernetes.io\\/{router,service}.middlewares", to: Middleware, commas: true, spelled: &crd [<namespace>-<name>@kubernetescrd]}
  - {path: traefik.ingress.kubernetes.io\/router.tls.options, to: TLSOption, spelled: *crd}
  - {path: traefik.ingress.kubernetes.io\/service.serverstransport, to: ServersTransport, spelled: *crd}
- in: "{IngressRoute,IngressRouteTCP}.traefik.{io,containo.us}"
  takes:
    classes: spec/entryPoints
    rules: spec/routes
    terms: [match, priority]
    marks: kubernetes.io/ingress.class
    apartBy: spec/tls
