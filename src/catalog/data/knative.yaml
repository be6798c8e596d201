# Knative, from knative/serving and knative/eventing.

- in: Service.serving.knative.dev
  limit: {length: 63, syntax: letterFirst, reason: it is a DNS label}
  includes: [{part: pod, at: spec/template/spec}]
  references:
  - {path: spec/template/spec/containers/env/valueFrom/secretKeyRef/name, to: Secret., kustomize: Service}
  makes: [{kind: Service., names: <name>, ports: [80, 443]}]
- in: Service.serving.knative.dev
  references:
  # A Revision's name must start with its Service's.
  - {path: "spec/{template/metadata/name,traffic/revisionName}", form: own, spelled: [<name>-<any>]}
  makes:
  - {kind: Route.serving.knative.dev, names: <name>}
  - {kind: Configuration.serving.knative.dev, names: <name>}
  - {kind: Revision.serving.knative.dev, names: <name>-<n>}
  - {kind: Pod., labels: {serving.knative.dev/service: <name>}, labelsAt: spec/template/metadata/labels}
- in: DomainMapping.serving.knative.dev
  fixed: [{}]
  references:
  - {path: spec/ref/name}
  - {path: spec/tls/secretName, to: Secret.}
  serves: [{path: metadata/name, routes: true}]
- in: Trigger.eventing.knative.dev
  references:
  - {path: spec/broker, to: Broker.eventing.knative.dev}
  - {path: "spec/{subscriber,delivery/deadLetterSink}/ref/name", namespace: namespace}
  ignores: spec/filter
- in: Broker.eventing.knative.dev
  references: [{path: "spec/{config,delivery/deadLetterSink/ref}/name", namespace: namespace}]
- in: labels
  references: [{key: serving.knative.dev/service, to: Service.serving.knative.dev}]
