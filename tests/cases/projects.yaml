# What other projects name, make and look for. Model-labelled, from their source.

- name: barmanObjectName names an ObjectStore
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: barmancloud.cnpg.io/v1
    kind: ObjectStore
    metadata: {name: «store→qa-store», namespace: shop}
    ---
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: «pg→qa-pg», namespace: shop}
    spec:
      plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: «store→qa-store»}}]

- name: a broker is named after its Kafka and its node pool
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: «bus→qa-bus», namespace: shop}
    ---
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {name: «kafka→qa-kafka», namespace: shop, labels: {strimzi.io/cluster: «bus→qa-bus»}}
    spec: {replicas: 3, roles: [broker, controller]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «app→qa-app», namespace: shop}
    data: {brokers: "«bus-kafka-0.bus-kafka-brokers→qa-bus-qa-kafka-0.qa-bus-kafka-brokers».shop.svc:9092"}

- name: the label strimzi.io/name follows its Kafka
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: «bus→qa-bus», namespace: shop}
    ---
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: «brokers→qa-brokers», namespace: shop}
    spec: {podSelector: {matchLabels: {strimzi.io/name: «bus-kafka→qa-bus-kafka»}}}

- name: the key of a CA that the user gives Strimzi gets the name and label that Strimzi looks for
  config: |
    kind: Prefixer
    suffix: -qa
    names: true
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: «bus→bus-qa», namespace: shop}
    spec: {clusterCa: {generateCertificateAuthority: false}}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: «bus-cluster-ca→bus-qa-cluster-ca», namespace: shop, labels: {strimzi.io/cluster: «bus→bus-qa», strimzi.io/kind: Kafka}}

- name: Traefik's TLS options and services may be spelled with @kubernetescrd
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: traefik.io/v1alpha1
    kind: TLSOption
    metadata: {name: «mtls→qa-mtls», namespace: shop}
    ---
    apiVersion: traefik.io/v1alpha1
    kind: TraefikService
    metadata: {name: «split→qa-split», namespace: shop}
    ---
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    metadata: {name: «web→qa-web», namespace: shop}
    spec:
      tls: {options: {name: «shop-mtls→shop-qa-mtls»@kubernetescrd}}
      routes: [{match: "Host(`shop.example.com`)", services: [{kind: TraefikService, name: «shop-split→shop-qa-split»@kubernetescrd}]}]

- name: a Traefik plugin names a Secret in a URN
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: «creds→qa-creds», namespace: shop}
    ---
    apiVersion: traefik.io/v1alpha1
    kind: Middleware
    metadata: {name: «login→qa-login», namespace: shop}
    spec: {plugin: {oidc: {clientSecret: "urn:k8s:secret:«creds→qa-creds»:client"}}}

- name: an Istio waypoint's ServiceAccount and Deployment have the Gateway's name
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: «waypoint→qa-waypoint», namespace: shop}
    spec: {gatewayClassName: istio-waypoint, listeners: [{name: mesh, port: 15008, protocol: HBONE}]}
    ---
    apiVersion: security.istio.io/v1
    kind: AuthorizationPolicy
    metadata: {name: «only→qa-only», namespace: shop}
    spec: {selector: {matchLabels: {app: web}}, rules: [{from: [{source: {principals: [cluster.local/ns/shop/sa/«waypoint→qa-waypoint»]}}]}]}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: «proxy→qa-proxy», namespace: shop}
    spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: «waypoint→qa-waypoint»}}

- name: a Prometheus' pods are selected by operator.prometheus.io/name
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: {name: «k8s→qa-k8s», namespace: shop}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: «metrics→qa-metrics», namespace: shop}
    spec: {selector: {operator.prometheus.io/name: «k8s→qa-k8s»}}

- name: a Prometheus' pods are selected by app.kubernetes.io/instance
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: {name: «k8s→qa-k8s», namespace: shop}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: «metrics→qa-metrics», namespace: shop}
    spec: {selector: {app.kubernetes.io/name: prometheus, app.kubernetes.io/instance: «k8s→qa-k8s»}}

- name: a PrometheusAgent names Secrets as a Prometheus does
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: «creds→qa-creds», namespace: shop}
    ---
    apiVersion: monitoring.coreos.com/v1alpha1
    kind: PrometheusAgent
    metadata: {name: «agent→qa-agent», namespace: shop}
    spec:
      secrets: [«creds→qa-creds»]
      remoteWrite: [{url: "https://metrics.example.org", basicAuth: {password: {name: «creds→qa-creds», key: password}}}]

- name: CloudNativePG makes a ServiceAccount of the Cluster's name
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: «pg→qa-pg», namespace: shop}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: «read→qa-read», namespace: shop}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
    subjects: [{kind: ServiceAccount, name: «pg→qa-pg», namespace: shop}]

- name: the label cnpg.io/instanceName holds a pod's name
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: «pg→qa-pg», namespace: shop}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: «first→qa-first», namespace: shop}
    spec: {selector: {cnpg.io/instanceName: «pg-1→qa-pg-1»}}

- name: an ExternalSecret with target.manifest makes that kind
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: «settings→qa-settings», namespace: shop}
    spec: {target: {name: «settings→qa-settings», manifest: {apiVersion: v1, kind: ConfigMap}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «web→qa-web», namespace: shop}
    spec: {containers: [{name: web, image: shop, envFrom: [{configMapRef: {name: «settings→qa-settings»}}]}]}

- name: cert-manager's CSI driver names an Issuer
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {name: «ca→qa-ca», namespace: shop}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «web→qa-web», namespace: shop}
    spec:
      volumes: [{name: tls, csi: {driver: csi.cert-manager.io, volumeAttributes: {csi.cert-manager.io/issuer-name: «ca→qa-ca»}}}]

- name: Argo CD and Argo Rollouts look for more objects by name
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «app→qa-app», namespace: argocd}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: argocd-server-tls, namespace: argocd}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: argocd-notifications-cm, namespace: argocd}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: argocd-notifications-secret, namespace: argocd}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: argo-rollouts-config, namespace: argocd}
