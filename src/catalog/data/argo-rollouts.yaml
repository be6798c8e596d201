# Argo Rollouts and its plugin for the Gateway API, from argoproj/argo-rollouts and argoproj-labs.

- in: Rollout.argoproj.io
  at: spec
  includes: [{part: pod, at: template/spec}]
  references:
  - {path: workloadRef/name}
  - {path: "strategy/blueGreen/{activeService,previewService}", to: Service., steers: true}
  - {path: "strategy/**/templateName", when: {clusterScope: "true"}, to: ClusterAnalysisTemplate}
  - {path: "strategy/**/templateName", to: AnalysisTemplate}
- in: Rollout.argoproj.io
  at: spec/strategy/canary
  references:
  - {path: "{canaryService,stableService,pingPong/pingService,pingPong/pongService}", to: Service., steers: true}
  - path: trafficRouting/istio/{virtualService,virtualServices}/name
    to: VirtualService.networking.istio.io
    spelled: [<name>, <name>.<namespace>]
    steers: true
  - {path: trafficRouting/istio/destinationRule/name, to: DestinationRule.networking.istio.io, steers: true}
  - {path: "trafficRouting/{nginx/stableIngress,nginx/stableIngresses,alb/ingress,alb/ingresses}", to: Ingress, steers: true}
  - {path: "trafficRouting/{alb,smi}/rootService", to: Service.}
  - {path: trafficRouting/ambassador/mappings, to: Mapping.getambassador.io}
  - {path: trafficRouting/apisix/route/name, to: ApisixRoute}
  - {path: trafficRouting/traefik/weightedTraefikServiceName, to: TraefikService}
- in: Rollout.argoproj.io
  at: spec/strategy/canary/trafficRouting/plugins/argoproj-labs\/gatewayAPI
  references:
  - {path: httpRoute, to: HTTPRoute, namespace: namespace, steers: true}
  - {path: grpcRoute, to: GRPCRoute, namespace: namespace, steers: true}
  - {path: tcpRoute, to: TCPRoute, namespace: namespace, steers: true}
  - {path: tlsRoute, to: TLSRoute, namespace: namespace, steers: true}
  - {path: httpRoutes/name, to: HTTPRoute, namespace: ../namespace, steers: true}
  - {path: grpcRoutes/name, to: GRPCRoute, namespace: ../namespace, steers: true}
  - {path: tcpRoutes/name, to: TCPRoute, namespace: ../namespace, steers: true}
  - {path: tlsRoutes/name, to: TLSRoute, namespace: ../namespace, steers: true}
- in: Rollout.argoproj.io
  selects: [{path: spec/selector, needsTerms: true}]
  ignores:
  - spec/strategy/**/{args,analyses,templates,managedRoutes,setHeaderRoute,setMirrorRoute}/name
  - spec/strategy/canary/trafficRouting/istio/destinationRule/{canarySubsetName,stableSubsetName}
- in: Experiment.argoproj.io
  includes: [{part: pod, at: spec/templates/template/spec}]
  references:
  - {path: spec/analyses/templateName, when: {clusterScope: "true"}, to: ClusterAnalysisTemplate}
  - {path: spec/analyses/templateName, to: AnalysisTemplate}
  selects: [{path: spec/templates/selector, needsTerms: true}]
  ignores: spec/{templates,analyses,analyses/args}/name
- in: "{AnalysisTemplate,AnalysisRun}.argoproj.io"
  includes: [{part: pod, at: spec/metrics/provider/job/spec/template/spec}]
  references: [{path: spec/args/valueFrom/secretKeyRef/name, to: Secret.}]
- in: "{AnalysisTemplate,ClusterAnalysisTemplate}.argoproj.io"
  at: spec
  references:
  - {path: templates/templateName, when: {clusterScope: "true"}, to: ClusterAnalysisTemplate}
  - {path: templates/templateName, to: AnalysisTemplate}
  - {path: metrics/provider/datadog/secretRef/name, when: {namespaced: "true"}, to: Secret.}
  ignores: "{args/name,metrics/name,metrics/provider/datadog/secretRef}"
- in: ClusterAnalysisTemplate
  clusterScoped: true
- in: ConfigMap.
  fixed: [{names: argo-rollouts-config}]
- in: Rollout.argoproj.io
  replicas: {counts: [{path: /spec/replicas, default: 1}]}
- in: Rollout.argoproj.io
  makes:
  - kind: Pod.
    labelsAt: spec/template/metadata/labels
    moreLabelsAt: spec/strategy/*/{canary,stable,active,preview}Metadata/labels
