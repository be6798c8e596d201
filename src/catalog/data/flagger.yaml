# Flagger, from fluxcd/flagger.

- in: Canary.flagger.app
  references:
  - {path: spec/targetRef/name, to: "{Deployment,DaemonSet}.apps"}
  - {path: spec/autoscalerRef/name, to: HorizontalPodAutoscaler.autoscaling}
  - {path: spec/ingressRef/name, to: Ingress}
  - {path: spec/analysis/metrics/templateRef/name, to: MetricTemplate.flagger.app, namespace: namespace}
  - {path: spec/analysis/alerts/providerRef/name, to: AlertProvider.flagger.app, namespace: namespace}
  makes:
  - {kind: Service., given: spec/service/name}
  - {kind: Service., names: "<name>-{primary,canary}", namedAfter: spec/service/name}
  - {kind: Service., names: [<name>, "<name>-{primary,canary}"], namedAfter: spec/targetRef/name, namedAfterKind: "{Deployment.apps,DaemonSet.apps,Service.}", unless: {spec/service/name: "*"}}
  - {kind: Deployment.apps, names: <name>-primary, namedAfter: spec/targetRef/name, when: {spec/targetRef/kind: Deployment}}
