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

- name: the copy of a CloudNativePG Cluster does not archive through the Barman Cloud plugin
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Cluster, metadata: {name: pg, namespace: pr-7-shop}}
  lacks: [ObjectStore, "s3://backups", barman-cloud]
  input: |
    apiVersion: barmancloud.cnpg.io/v1
    kind: ObjectStore
    metadata: {name: store, namespace: shop}
    spec: {retentionPolicy: 7d, configuration: {destinationPath: "s3://backups/"}}
    ---
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: pg, namespace: shop}
    spec:
      instances: 1
      plugins: [{name: barman-cloud.cloudnative-pg.io, isWALArchiver: true, parameters: {barmanObjectName: store}}]

- name: a Helm release is its name in its storageNamespace
  config: |
    kind: Preview
    name: pr-7
  error: [shared-claim]
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web, namespace: shop}
    spec:
      storageNamespace: releases
      chartRef: {kind: OCIRepository, name: web, namespace: flux-system}

- name: a Helm release with a releaseName and a targetNamespace that moves is still its name in its storageNamespace
  config: |
    kind: Preview
    name: pr-7
  error: [shared-claim]
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web, namespace: shop}
    spec:
      releaseName: web
      targetNamespace: shop
      storageNamespace: releases
      chartRef: {kind: OCIRepository, name: web, namespace: flux-system}

- name: alongside, a HelmRelease with fullnameOverride would take over the original's objects
  config: |
    kind: Preview
    name: pr-7
    mode: alongside
  error: [shared-claim]
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web, namespace: shop}
    spec:
      values: {fullnameOverride: web}
      chartRef: {kind: OCIRepository, name: web, namespace: flux-system}

- name: a host in a HelmRelease's values is not left to both copies
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: HelmRelease, spec: {values: {ingress: {hosts: [{host: pr-7-shop.example.com}]}}}}
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web, namespace: shop}
    spec:
      values: {ingress: {enabled: true, hosts: [{host: shop.example.com}]}}
      chartRef: {kind: OCIRepository, name: web, namespace: flux-system}

- name: the copy of a Secret is not pushed into other namespaces
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Secret, metadata: {name: db, namespace: pr-7-shop}}
  lacks: [replicate-to]
  input: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: db
      namespace: shop
      annotations: {replicator.v1.mittwald.de/replicate-to: billing}
    stringData: {url: "postgres://db.shop.svc/shop"}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: db, namespace: shop}

- name: a PushSecret owns its remote key
  config: |
    kind: Preview
    name: pr-7
  error: ["[outside-state]", PushSecret/push]
  input: |
    apiVersion: external-secrets.io/v1alpha1
    kind: PushSecret
    metadata: {name: push, namespace: shop}
    spec:
      deletionPolicy: Delete
      secretStoreRefs: [{kind: ClusterSecretStore, name: vault}]
      selector: {secret: {name: db}}
      data: [{match: {secretKey: password, remoteRef: {remoteKey: prod/shop/db}}}]
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: db, namespace: shop}
    stringData: {password: x}

- name: a KafkaConnect would join its group in a Kafka that is not copied
  config: |
    kind: Preview
    name: pr-7
  error: ["[outside-state]", KafkaConnect/cdc, bus-kafka-bootstrap.kafka.svc]
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnect
    metadata: {name: cdc, namespace: shop}
    spec:
      bootstrapServers: bus-kafka-bootstrap.kafka.svc:9092
      groupId: cdc
      configStorageTopic: cdc-configs
      offsetStorageTopic: cdc-offsets
      statusStorageTopic: cdc-status

- name: a Kafka listener's node ports and address are picked anew
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Kafka, metadata: {namespace: pr-7-shop}}
  lacks: ["32100", "32000", 192.0.2.5]
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: bus, namespace: shop}
    spec:
      kafka:
        listeners:
        - {name: np, port: 9094, type: nodeport, tls: false, configuration: {bootstrap: {nodePort: 32100}, brokers: [{broker: 0, nodePort: 32000}]}}
        - {name: lb, port: 9095, type: loadbalancer, tls: false, configuration: {bootstrap: {loadBalancerIP: 192.0.2.5}}}

- name: a Kafka listener's hostTemplate serves hosts
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Kafka, spec: {kafka: {listeners: [{configuration: {hostTemplate: "pr-7-broker-{nodeId}.example.com"}}]}}}
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: bus, namespace: shop}
    spec:
      kafka:
        listeners:
        - {name: ext, port: 9094, type: ingress, tls: true, configuration: {hostTemplate: "broker-{nodeId}.example.com", bootstrap: {host: kafka.example.com}}}

- name: ExternalDNS's hostname counts in the annotations that a Gateway hands to its Service
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Gateway, spec: {infrastructure: {annotations: {external-dns.alpha.kubernetes.io/hostname: pr-7-edge.example.com}}}}
  input: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: shop}
    spec:
      gatewayClassName: istio
      infrastructure: {annotations: {external-dns.alpha.kubernetes.io/hostname: edge.example.com}}
      listeners: [{name: http, port: 80, protocol: HTTP}]

- name: ExternalDNS's hostname counts in the annotations that a Kafka listener hands to its Service
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Kafka, spec: {kafka: {listeners: [{configuration: {bootstrap: {annotations: {external-dns.alpha.kubernetes.io/hostname: pr-7-kafka.example.com}}}}]}}}
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: bus, namespace: shop}
    spec:
      kafka:
        listeners:
        - {name: lb, port: 9095, type: loadbalancer, tls: false, configuration: {bootstrap: {annotations: {external-dns.alpha.kubernetes.io/hostname: kafka.example.com}}}}

- name: ingress-nginx does not read a Secret in another namespace
  config: |
    kind: Preview
    name: pr-7
  warn: [auth-tls-secret]
  contains: {kind: Ingress, metadata: {namespace: pr-7-shop}}
  input: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      namespace: shop
      annotations: {nginx.ingress.kubernetes.io/auth-tls-secret: shop/clients-ca}
    spec: {rules: [{host: shop.example.com}]}

- name: the copy of an Ingress asks for no certificate for the original's www host
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Ingress, spec: {rules: [{host: pr-7-shop.example.com}]}}
  lacks: ['"www.shop.example.com"']
  input: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      namespace: shop
      annotations: {nginx.ingress.kubernetes.io/from-to-www-redirect: "true", cert-manager.io/cluster-issuer: letsencrypt}
    spec:
      tls: [{hosts: [shop.example.com, www.shop.example.com], secretName: shop-tls}]
      rules: [{host: shop.example.com}]

- name: a cloud account trusts the ServiceAccount that CloudNativePG makes
  config: |
    kind: Preview
    name: pr-7
  warn: [needs-setup]
  contains: {kind: Cluster, metadata: {namespace: pr-7-shop}}
  input: |
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: pg, namespace: shop}
    spec:
      serviceAccountTemplate: {metadata: {annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/pg"}}}

- name: a ListenerSet asks cert-manager for its Secret as a Gateway does
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: ListenerSet, metadata: {namespace: pr-7-shop}}
  lacks: ['"namespace": "shop"']
  input: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: ListenerSet
    metadata: {name: web, namespace: shop, annotations: {cert-manager.io/cluster-issuer: letsencrypt}}
    spec:
      parentRef: {name: edge, namespace: infra}
      listeners: [{name: https, port: 443, protocol: HTTPS, hostname: shop.example.com, tls: {certificateRefs: [{name: shop-tls}]}}]

- name: the copy's Namespace does not keep the marks that stop Argo CD and Helm from deleting it
  config: |
    kind: Preview
    name: pr-7
  contains: {kind: Namespace, metadata: {name: pr-7-shop}}
  lacks: [Delete=false, resource-policy]
  input: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      annotations: {argocd.argoproj.io/sync-options: Delete=false, helm.sh/resource-policy: keep}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app, namespace: shop}

- name: a patch keeps the Secret of a copied ExternalSecret from inheriting what kubectl prunes by
  # For those who use `kubectl apply --prune`. It is no default, since with a template the Secret gets none of the
  # ExternalSecret's labels and annotations.
  config: |
    kind: Preview
    name: pr-7
    patches: [{select: {kind: ExternalSecret}, at: spec.target, default: {template: {}}}]
    accept: [outside-credentials]
  contains: {kind: ExternalSecret, spec: {target: {template: {}}}}
  input: |
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: db, namespace: shop}
    spec:
      secretStoreRef: {kind: ClusterSecretStore, name: vault}
      dataFrom: [{extract: {key: shop/db}}]

- name: a Kafka's pods have the label strimzi.io/kind
  config: |
    kind: Check
  input: |
    apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: bus, namespace: shop}
    ---
    apiVersion: monitoring.coreos.com/v1
    kind: PodMonitor
    metadata: {name: brokers, namespace: shop}
    spec: {selector: {matchExpressions: [{key: strimzi.io/kind, operator: In, values: [Kafka, KafkaConnect]}]}}

- name: CloudNativePG makes no superuser Secret unless enableSuperuserAccess is true
  config: |
    kind: Check
  warn: [missing-object, pg-superuser]
  input: |
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: pg, namespace: shop}
    spec: {instances: 1}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec: {containers: [{name: web, image: shop, envFrom: [{secretRef: {name: pg-superuser}}]}]}

- name: a Rollout gives its pods the labels of canaryMetadata
  config: |
    kind: Check
  input: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: web, namespace: shop}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: shop}]}}
      strategy: {canary: {canaryMetadata: {labels: {role: canary}}}}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: web-canary, namespace: shop}
    spec: {selector: {app: web, role: canary}, ports: [{port: 80}]}

- name: a StatefulSet's pods are numbered from ordinals.start
  config: |
    kind: Check
  input: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: shop}
    spec:
      replicas: 1
      ordinals: {start: 1}
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: postgres}]}}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: first, namespace: shop}
    spec: {selector: {statefulset.kubernetes.io/pod-name: db-1}, ports: [{port: 5432}]}

