# KEDA, from kedacore/keda.

- in: ScaledObject.keda.sh
  references: [{path: spec/scaleTargetRef/name, to: Deployment}]
  makes:
  - kind: HorizontalPodAutoscaler.autoscaling
    given: spec/advanced/horizontalPodAutoscalerConfig/name
    limit: &hpa {length: 63, syntax: subdomain, reason: KEDA uses it as a label}
  - kind: HorizontalPodAutoscaler.autoscaling
    names: keda-hpa-<name>
    unless: {spec/advanced/horizontalPodAutoscalerConfig/name: "*"}
    limit: *hpa
  claims: [{what: scaled workload, path: spec/scaleTargetRef/name, namespaced: true}]
- in: ScaledJob.keda.sh
  includes: [{part: pod, at: spec/jobTargetRef/template/spec}]
- in: "{ScaledObject,ScaledJob}.keda.sh"
  limit: {length: 63, syntax: subdomain, reason: KEDA uses it as a label}
  references: [{path: spec/triggers/authenticationRef/name, to: TriggerAuthentication}]
  ignores: spec/triggers/{name,metadata/queueName,metadata/listName,metadata/metricName}
- in: TriggerAuthentication.keda.sh
  includes: [{part: triggerAuthentication, at: spec}]
- in: ClusterTriggerAuthentication.keda.sh
  includes: [{part: triggerAuthentication, at: spec, home: keda}]
- in: ClusterTriggerAuthentication
  clusterScoped: true
- in: triggerAuthentication
  references:
  - {path: "{secretTargetRef,**/valueFrom/secretKeyRef}/name", to: Secret.}
  - {path: configMapTargetRef/name, to: ConfigMap.}
- in: triggerAuthentication
  references: [{path: boundServiceAccountToken/serviceAccountName, to: ServiceAccount.}]
  ignores: "{env,awsSecretManager/secrets,azureKeyVault/secrets}"
- in: ScaledObject.keda.sh
  replicas:
    target: /spec/scaleTargetRef
    counts:
    - {path: /spec/minReplicaCount, default: 0}
    - {path: /spec/maxReplicaCount, default: 100}
    - {path: /spec/idleReplicaCount, default: 0, margin: 1}
