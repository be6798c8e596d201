# The Prometheus Operator, from prometheus-operator/prometheus-operator.

- in: ServiceMonitor.monitoring.coreos.com
  selects:
  - {path: spec/selector, of: Service., ports: spec/endpoints/port, namesJobUnless: {/spec/jobLabel: "*"}, namespaces: namespaceSelector/matchNames, everywhere: {namespaceSelector/any: "true"}, required: true}
- in: PodMonitor.monitoring.coreos.com
  selects:
  - {path: spec/selector, ports: spec/podMetricsEndpoints/port, namespaces: namespaceSelector/matchNames, everywhere: {namespaceSelector/any: "true"}, required: true}
- in: "{ServiceMonitor,PodMonitor}.monitoring.coreos.com"
  references: [{path: spec/namespaceSelector/matchNames, to: Namespace.}]
- in: Probe.monitoring.coreos.com
  at: spec/targets/ingress
  references: [{path: namespaceSelector/matchNames, to: Namespace.}]
  selects:
  - {path: selector, of: Ingress, namespaces: namespaceSelector/matchNames, everywhere: {namespaceSelector/any: "true"}}
- in: "{ServiceMonitor,PodMonitor,Probe,ScrapeConfig,AlertmanagerConfig,Prometheus,PrometheusAgent,Alertmanager}.monitoring.coreos.com"
  includes: [{part: keyed, at: spec}]
- in: "{Probe,ScrapeConfig}.monitoring.coreos.com"
  ignores: spec/jobName
- in: PrometheusRule.monitoring.coreos.com
  ignores: spec/groups/name
- in: AlertmanagerConfig.monitoring.coreos.com
  ignores: spec/{receivers,muteTimeIntervals}/name
- in: "{Prometheus,PrometheusAgent,Alertmanager}.monitoring.coreos.com"
  at: spec
  includes:
  - {part: container, at: "{containers,initContainers}"}
  - {part: volume, at: volumes}
  - {part: claim, at: storage/volumeClaimTemplate/spec}
  - {part: scheduling}
  references:
  - {path: "{secrets,imagePullSecrets}", to: Secret.}
  - {path: configMaps, to: ConfigMap.}
  - {path: serviceAccountName, to: ServiceAccount.}
  - {path: serviceName, to: Service.}
  - {path: priorityClassName, to: PriorityClass}
- in: Prometheus.monitoring.coreos.com
  references: [{path: spec/alerting/alertmanagers/name, to: Service., namespace: namespace}]
  selects:
  - {path: spec/serviceMonitorSelector, of: ServiceMonitor, namespaceSelector: serviceMonitorNamespaceSelector, peers: true}
  - {path: spec/podMonitorSelector, of: PodMonitor, namespaceSelector: podMonitorNamespaceSelector, peers: true}
  - {path: spec/probeSelector, of: Probe, namespaceSelector: probeNamespaceSelector, peers: true}
  - {path: spec/ruleSelector, of: PrometheusRule, namespaceSelector: ruleNamespaceSelector, peers: true}
  - {path: spec/scrapeConfigSelector, of: ScrapeConfig, namespaceSelector: scrapeConfigNamespaceSelector, peers: true}
  - {path: "spec/{serviceMonitor,podMonitor,probe,rule,scrapeConfig}NamespaceSelector", of: Namespace., peers: true}
  makes:
  - {kind: Pod., names: prometheus-<name>-<n>, labels: {prometheus: <name>, operator.prometheus.io/name: <name>, app.kubernetes.io/name: prometheus, app.kubernetes.io/instance: <name>}, labelsAt: spec/podMetadata/labels}
  - {kind: Service., names: prometheus-operated}
  ignores: spec/{remoteRead,remoteWrite,scrapeClasses}/name
- in: Alertmanager.monitoring.coreos.com
  references:
  - {path: spec/configSecret, to: Secret.}
  - {path: spec/alertmanagerConfiguration/name, to: AlertmanagerConfig.monitoring.coreos.com}
  makes:
  - {kind: Pod., names: alertmanager-<name>-<n>, labels: {alertmanager: <name>, app.kubernetes.io/name: alertmanager, app.kubernetes.io/instance: <name>}, labelsAt: spec/podMetadata/labels}
  - {kind: Service., names: alertmanager-operated}
  - {kind: Secret., names: alertmanager-<name>, pairs: true, unless: {spec/configSecret: "*"}}
- in: labels
  references:
  - {key: prometheus, to: Prometheus.monitoring.coreos.com}
  - {key: alertmanager, to: Alertmanager.monitoring.coreos.com}
  - {key: operator.prometheus.io/name, to: "{Prometheus,PrometheusAgent}.monitoring.coreos.com"}
  - {key: app.kubernetes.io/instance, to: "{Prometheus,PrometheusAgent,Alertmanager}.monitoring.coreos.com", when: {app.kubernetes.io\/name: [prometheus, prometheus-agent, alertmanager]}}
- in: "{PrometheusRule,AlertmanagerConfig}.monitoring.coreos.com"
  purpose: alert
