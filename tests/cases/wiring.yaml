# By name.
- name: a ServiceAccount in each spelling of its identity
  config: &qa |
    kind: Prefixer
    prefix: qa-
    names: true
  again: true
  input: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: «→qa-»web, namespace: shop}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: «→qa-»read, namespace: shop}
    subjects:
    - {kind: User, name: "system:serviceaccount:shop:«→qa-»web"}
    - {kind: User, name: "system:serviceaccount:other:web"}
    ---
    apiVersion: security.istio.io/v1
    kind: AuthorizationPolicy
    metadata: {name: «→qa-»deny, namespace: shop}
    spec:
      action: DENY
      rules:
      - from:
        - source: {serviceAccounts: [shop/«→qa-»web], notServiceAccounts: [«→qa-»web]}
        - source: {serviceAccounts: [other/web]}
        - source: {principals: ["*/ns/shop/sa/«→qa-»web", "*/sa/«→qa-»web"]}
        when:
        - {key: source.principal, values: [cluster.local/ns/shop/sa/«→qa-»web]}
    ---
    apiVersion: networking.istio.io/v1
    kind: DestinationRule
    metadata: {name: «→qa-»mutual, namespace: shop}
    spec: {trafficPolicy: {tls: {subjectAltNames: ["spiffe://cluster.local/ns/shop/sa/«→qa-»web"]}}}

- name: gateways, their certificates, and the Rollout that steers them
  config: *qa
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»roots, namespace: shop}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»cert, namespace: shop}}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: «→qa-»edge, namespace: shop}
    spec:
      tls:
        frontend: {default: {validation: {caCertificateRefs: [{group: "", kind: ConfigMap, name: «→qa-»roots}]}}}
        backend: {clientCertificateRef: {name: «→qa-»cert}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: «→qa-»mesh-in, namespace: shop}, spec: {servers: [{tls: {credentialNames: [«→qa-»cert]}}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Sidecar, metadata: {name: «→qa-»side, namespace: shop}, spec: {ingress: [{tls: {credentialName: «→qa-»cert}}]}}
    ---
    {apiVersion: networking.istio.io/v1alpha3, kind: EnvoyFilter, metadata: {name: «→qa-»lua, namespace: shop}, spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: «→qa-»edge}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: «→qa-»split, namespace: shop}, spec: {gateways: [«→qa-»mesh-in.shop.svc.cluster.local]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: «→qa-»route, namespace: shop}}
    ---
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: «→qa-»web, namespace: shop}
    spec:
      strategy:
        canary:
          trafficRouting:
            istio: {virtualService: {name: «→qa-»split.shop}}
            plugins:
              argoproj-labs/gatewayAPI: {httpRoute: «→qa-»route, namespace: shop}

- name: Traefik's routes, chains and annotations
  config: *qa
  again: true
  input: |
    {apiVersion: traefik.io/v1alpha1, kind: Middleware, metadata: {name: «→qa-»auth, namespace: shop}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: Middleware, metadata: {name: «→qa-»all, namespace: shop}, spec: {chain: {middlewares: [{name: «→qa-»auth}]}}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: MiddlewareTCP, metadata: {name: «→qa-»allow, namespace: shop}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: TLSOption, metadata: {name: «→qa-»mutual, namespace: shop}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: ServersTransport, metadata: {name: «→qa-»slow, namespace: shop}}
    ---
    apiVersion: traefik.io/v1alpha1
    kind: IngressRoute
    metadata: {name: «→qa-»site, namespace: shop}
    spec:
      routes: [{services: [{name: outside, port: 80, serversTransport: «→qa-»slow}]}]
      tls: {options: {name: «→qa-»mutual}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: IngressRouteTCP, metadata: {name: «→qa-»raw, namespace: shop}, spec: {routes: [{middlewares: [{name: «→qa-»allow}]}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: «→qa-»front
      namespace: shop
      annotations:
        traefik.ingress.kubernetes.io/router.middlewares: shop-«→qa-»auth@kubernetescrd,edge-auth@kubernetescrd,shop-auth@file

- name: an ALB's actions and conditions
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»blue}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»admin}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: «→qa-»front
      annotations:
        alb.ingress.kubernetes.io/actions.split: '{"type":"forward","forwardConfig":{"targetGroups":[{"serviceName":"«→qa-»blue","servicePort":"80"}]}}'
        alb.ingress.kubernetes.io/conditions.«→qa-»admin: '[{"field":"source-ip","sourceIpConfig":{"values":["192.0.2.0/24"]}}]'
    spec:
      rules:
      - http:
          paths:
          - {path: /admin, backend: {service: {name: «→qa-»admin, port: {number: 80}}}}
          - {path: /, backend: {service: {name: split, port: {name: use-annotation}}}}

- name: storage parameters, a policy's parameters, and annotations
  config: *qa
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»creds, namespace: shop}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»limits, namespace: shop}}
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: «→qa-»fast}
    parameters:
      csi.storage.k8s.io/provisioner-secret-name: «→qa-»creds
      csi.storage.k8s.io/provisioner-secret-namespace: shop
      csi.storage.k8s.io/node-stage-secret-name: creds
      csi.storage.k8s.io/node-stage-secret-namespace: other
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: «→qa-»data, namespace: shop, annotations: {volume.beta.kubernetes.io/storage-class: «→qa-»fast}}}
    ---
    {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: «→qa-»size}, spec: {paramKind: {apiVersion: v1, kind: ConfigMap}}}
    ---
    {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: «→qa-»bind}, spec: {policyName: «→qa-»size, paramRef: {name: «→qa-»limits, namespace: shop}}}
    ---
    {apiVersion: ca.example.test/v1, kind: VaultIssuer, metadata: {name: «→qa-»pki, namespace: shop}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: «→qa-»front
      namespace: shop
      annotations:
        nginx.ingress.kubernetes.io/custom-headers: shop/«→qa-»limits
        cert-manager.io/issuer: «→qa-»pki
        cert-manager.io/issuer-kind: VaultIssuer
        cert-manager.io/issuer-group: ca.example.test

- name: a ClusterIssuer does not read an app's Secret
  config: *qa
  asks: [ClusterIssuer/one, usually installed]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»token, namespace: shop}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»root, namespace: cert-manager}}
    ---
    {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: «→qa-»one}, spec: {ca: {secretName: token}}}
    ---
    {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: «→qa-»two}, spec: {ca: {secretName: «→qa-»root}}}

- name: the catalog's scopes serve a related source too
  config: |
    kind: Replacer
    replacements:
    - sources:
        NAME: {self: true, fieldPath: data.issuer}
        MAIL: {kind: ClusterIssuer, name: "${NAME}", fieldPath: spec.acme.email}
      template: ${MAIL}
      targets: [{select: {kind: ConfigMap}, fieldPaths: [data.contact]}]
  input: |
    {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: acme}, spec: {acme: {email: ops@example.com}}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: shop}, data: {issuer: acme, contact: «none→ops@example.com»}}

- name: hosts that an alias, a DNS annotation or a subdomain serves
  config: |
    kind: Prefixer
    prefix: qa-
    hosts: true
  again: true
  input: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: front
      annotations:
        nginx.ingress.kubernetes.io/server-alias: «→qa-»www.example.com,«→qa-»store.example.com
        external-dns.alpha.kubernetes.io/target: lb.example.com
    spec: {rules: [{host: «→qa-»shop.example.com}]}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: broker, annotations: {external-dns.alpha.kubernetes.io/hostname: «→qa-»mqtt.example.com}}}
    ---
    {apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: r}, spec: {subdomain: «→qa-»portal}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {BROKER: "tcp://«→qa-»mqtt.example.com:1883", NOTE: the portal}}

- name: in an unknown kind, a name beside a kind, the usual keys and a pod spec
  config: *qa
  again: true
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»creds}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»settings}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: «→qa-»robot}}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: «→qa-»data}}
    ---
    {apiVersion: example.test/v1, kind: Store, metadata: {name: «→qa-»cold}}
    ---
    apiVersion: example.test/v1
    kind: Backup
    metadata: {name: «→qa-»nightly}
    spec:
      into: {kind: Store, name: «→qa-»cold}
      serviceAccountName: «→qa-»robot
      from: [{claimName: «→qa-»data}]
      tls: {secretName: «→qa-»creds}
      password: {secretKeyRef: {name: «→qa-»creds, key: pw}}
      options: {configMapRef: {name: «→qa-»settings}}
      hooks:
      - runner:
          spec:
            containers: [{name: hook, image: hook, envFrom: [{secretRef: {name: «→qa-»creds}}]}]
            imagePullSecrets: [{name: «→qa-»creds}]
            volumes: [{name: v, configMap: {name: «→qa-»settings}}]

- name: in an unknown kind, kind and namespace still count, and another key is a question
  config: *qa
  asks: [spec.profileName]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»creds, namespace: shop}}
    ---
    apiVersion: example.test/v1
    kind: Backup
    metadata: {name: «→qa-»nightly, namespace: shop}
    spec:
      otherKind: {kind: ConfigMap, name: creds}
      otherPlace: {kind: Secret, name: creds, namespace: vault}
      claimName: creds
      secretName: outside
      profileName: creds

# Made objects.
- name: an ExternalSecret's Secret, and names that an object gives
  config: *qa
  again: true
  input: |
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: «→qa-»db}, spec: {dataFrom: [{extract: {key: db}}]}}
    ---
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: «→qa-»api}, spec: {target: {name: «→qa-»api}}}
    ---
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: «→qa-»mail}, spec: {target: {name: «→qa-»smtp}}}
    ---
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: «→qa-»extra}, spec: {target: {name: shared, creationPolicy: Merge}}}
    ---
    {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: «→qa-»scale}, spec: {advanced: {horizontalPodAutoscalerConfig: {name: «→qa-»web-hpa}}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»p}
    spec:
      containers:
      - name: app
        envFrom:
        - secretRef: {name: «→qa-»db}
        - secretRef: {name: «→qa-»api}
        - secretRef: {name: «→qa-»smtp}
        - secretRef: {name: shared}
        - secretRef: {name: mail}

- name: a Replacer has no affixes, so a given name stays and a derived one follows
  config: |
    kind: Replacer
    replacements: [{template: "${current}-v2", targets: [{select: {kind: ExternalSecret}, fieldPaths: [metadata.name]}]}]
  input: |
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: db«→-v2»}}
    ---
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: mail«→-v2»}, spec: {target: {name: smtp}}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, envFrom: [{secretRef: {name: db«→-v2»}}, {secretRef: {name: smtp}}]}]}}

- name: a suffix lands inside the names that CloudNativePG derives
  config: |
    kind: Prefixer
    suffix: -b
    names: true
  again: true
  input: |
    {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: pg«→-b», namespace: shop}, spec: {instances: 1}}
    ---
    {apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup, metadata: {name: daily«→-b», namespace: shop}, spec: {cluster: {name: pg«→-b»}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: p«→-b», namespace: shop}
    spec:
      containers:
      - name: app
        args: ["postgres://pg«→-b»-rw.shop:5432/app", "pg«→-b»-ro:5432", "postgres://pg-old.shop:5432/app"]
        env: [{name: DB_HOST, value: pg«→-b»-rw}]
        envFrom: [{secretRef: {name: pg«→-b»-app}}, {secretRef: {name: pg-extra}}]

- name: a StatefulSet's pods and claims
  config: *qa
  again: true
  input: |
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: «→qa-»db}, spec: {replicas: 2, volumeClaimTemplates: [{metadata: {name: data}}]}}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-«→qa-»db-0}, spec: {volumeName: restored}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»primary}, spec: {selector: {app: db, statefulset.kubernetes.io/pod-name: «→qa-»db-0}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»backup}
    spec:
      volumes:
      - {name: a, persistentVolumeClaim: {claimName: data-«→qa-»db-1}}
      - {name: b, persistentVolumeClaim: {claimName: logs-db-1}}

- name: a StatefulSet's pods in computed addresses
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»zk, namespace: shop}, spec: {clusterIP: None, ports: [{port: 2888}]}}
    ---
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: «→qa-»zk, namespace: shop}, spec: {serviceName: «→qa-»zk}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c, namespace: shop}
    data:
      SELF: PLAINTEXT://$(POD_NAME).«→qa-»zk:2888
      LOOP: «→qa-»zk-${i}.«→qa-»zk.shop.svc
      RANGE: http://«→qa-»zk-{0...3}.«→qa-»zk.shop.svc

- name: a made name has limits too
  config: *qa
  error: [indexed-aaaa, scaled-cccc]
  secret: [plain-bbbb, fits-dddd, named-eeee]
  input: |
    {apiVersion: batch/v1, kind: Job, metadata: {name: indexed-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {completionMode: Indexed, completions: 3}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: plain-bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb}}
    ---
    {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: scaled-ccccccccccccccccccccccccccccccccccccccccccccc}}
    ---
    {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: fits-dddddddddddddddddddddddddddddddddddddddddddddd}}
    ---
    {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: named-eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee}, spec: {advanced: {horizontalPodAutoscalerConfig: {name: short}}}}

# Fixed names.
- name: fixed names are spared, and so are references to them
  config: *qa
  again: true
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»registry, namespace: shop}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}, imagePullSecrets: [{name: «→qa-»registry}]}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: «→qa-»read, namespace: shop}, subjects: [{kind: ServiceAccount, name: default, namespace: shop}]}
    ---
    {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disk.csi.example.com}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: TLSStore, metadata: {name: default, namespace: shop}}
    ---
    {apiVersion: v1, kind: Secret, type: bootstrap.kubernetes.io/token, metadata: {name: bootstrap-token-abcdef, namespace: kube-system}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»default, namespace: other}}

- name: under kpt, the inventory keeps its name
  caller: kpt
  args: [fn, eval, --exec, krm-prefix, --, prefix=qa-, names=true]
  again: true
  files:
    resourcegroup.yaml: |
      apiVersion: kpt.dev/v1alpha1
      kind: ResourceGroup
      metadata: {name: inventory, namespace: shop, labels: {cli-utils.sigs.k8s.io/inventory-id: one}}
    r.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: «→qa-»c, namespace: shop}

- name: a Replacer spares fixed names too
  config: |
    kind: Replacer
    replacements: [{template: "qa-${current}", targets: [{select: {}, fieldPaths: [metadata.name]}]}]
  warn: [ServiceAccount/default, "[fixed-name]"]
  input: |
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: sites.example.test}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»c}}

- name: a SealedSecret that is sealed to its name cannot be renamed
  config: *qa
  error: [SealedSecret, creds]
  input: |
    {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: creds, namespace: shop}, spec: {encryptedData: {pw: AgAA}}}

- name: a SealedSecret moves only if it is sealed for the cluster
  config: |
    kind: Prefixer
    namespace: qa
  error: [SealedSecret, local-creds]
  secret: [roaming-creds]
  input: |
    {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: local-creds, namespace: shop, annotations: {sealedsecrets.bitnami.com/namespace-wide: "true"}}}
    ---
    {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: roaming-creds, namespace: shop, annotations: {sealedsecrets.bitnami.com/cluster-wide: "true"}}}

# By address.
- name: a bare name follows where the text says that it is a host
  config: *qa
  again: true
  asks: ["data.[wait.sh]"]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»cache}, spec: {ports: [{port: 6379}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    data:
      DB_HOST: «→qa-»db
      CACHE_ADDR: «→qa-»cache
      PEER_HOSTS: «→qa-»db,outside,«→qa-»cache
      DOTNET: Host=«→qa-»db;Database=db;Username=db
      LIBPQ: host=«→qa-»db port=5432 user=db
      wait.sh: until nc -z «→qa-»db 5432; do echo waiting for db; sleep 1; done; nc -z db 6379
      app.yaml: |
        db:
          host: «→qa-»db
          driver: db
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»login}, data: {DB_HOST: «ZGI=→cWEtZGI=»}, stringData: {CACHE_SERVER: «→qa-»cache}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p}, spec: {containers: [{name: c, args: [--db-host=«→qa-»db], env: [{name: CACHE_ENDPOINT, value: «→qa-»cache}]}]}}

- name: a word that rules a host out is silent, but does not stop an address
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»orders}, spec: {ports: [{port: 5432}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    data:
      POSTGRES_DB: orders
      MYSQL_DATABASE: orders
      DB_USER: orders
      DB_USERNAME: orders
      DB_PASSWORD: orders
      MAIN_DB: «→qa-»orders:5432
      DATABASE: postgres://«→qa-»orders/orders

- name: under any other word a bare name is a question
  config: *qa
  asks: [BACKEND, GHOST, HOST_ROLE]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app}, data: {BACKEND: db, GHOST: db, HOST_ROLE: db}}

- name: a host key that points at no Service stays
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db, namespace: shop}, spec: {clusterIP: None, selector: {server: db}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»p, namespace: shop, labels: {server: db}}
    spec:
      hostname: db
      subdomain: «→qa-»db
      nodeSelector: {kubernetes.io/hostname: db}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app, namespace: other}, data: {DB_HOST: db}}

- name: a name that the file itself defines stays, in that file
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»api}, spec: {ports: [{port: 8080}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»docs}, spec: {ports: [{port: 80}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»proxy}
    data:
      nginx.conf: |
        upstream api {
          server «→qa-»api:8080;
        }
        server {
          location / { proxy_pass http://api; }
          location /docs { proxy_pass http://«→qa-»docs; }
        }
      probe.sh: curl http://«→qa-»api/ready

- name: namespace/name in a flag
  config: *qa
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»settings, namespace: edge}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»fallback, namespace: edge}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»p, namespace: edge}
    spec:
      containers:
      - name: c
        env: [{name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
        args:
        - --configmap=edge/«→qa-»settings
        - --default-backend-service=$(POD_NAMESPACE)/«→qa-»fallback
        - --tcp-configmap=other/settings
        - --config-dir=/etc/edge/settings
        - --sidecar-image=edge/fallback

- name: a fieldSpec or a references rule does not displace an address, nor double it
  config: |
    kind: Prefixer
    suffix: -b
    names: true
    repeat: true
    fieldSpecs: [{kind: ConfigMap, path: data/QUEUE}, {kind: ConfigMap, path: data/WEB_HOST}]
    references: [{kind: Service, fieldSpecs: [{kind: ConfigMap, path: data/TARGET}]}]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: web«→-b»}, spec: {ports: [{port: 80}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c«→-b»}
    data:
      QUEUE: http://web«→-b»/queues/orders«→-b»
      WEB_HOST: web«→-b»
      TARGET: http://web«→-b»:80

# An object with no namespace.
- name: an object with no namespace is in the one that the others state
  config: *qa
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db, namespace: shop}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»web}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app}, data: {URL: "postgres://«→qa-»db:5432/app", SELF: «→qa-»web.shop.svc}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p, namespace: shop}, spec: {volumes: [{name: v, configMap: {name: «→qa-»app}}]}}

- name: where the others state two, it is in neither, and that is a question
  config: *qa
  asks: [spec.volumes.0.configMap.name]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app, namespace: shop}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»rules, namespace: audit}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p}, spec: {volumes: [{name: v, configMap: {name: app}}]}}

# A move.
- name: the namespace key moves the app, its Namespace and every mention
  config: |
    kind: Prefixer
    env: [PR]
    namespace: pr-${PR}
  env: {PR: "7"}
  again: true
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: «shop→pr-7»}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: «shop→pr-7», labels: {app: shop}}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: web«→, namespace: pr-7»}}
    ---
    {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: acme}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: read}
    subjects:
    - {kind: ServiceAccount, name: web, namespace: «shop→pr-7»}
    - {kind: ServiceAccount, name: web, namespace: other}
    ---
    {apiVersion: security.istio.io/v1, kind: AuthorizationPolicy, metadata: {name: allow, namespace: «shop→pr-7»}, spec: {rules: [{from: [{source: {principals: [cluster.local/ns/«shop→pr-7»/sa/web]}}]}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: inside, namespace: «shop→pr-7»}
    spec:
      ingress:
      - from:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: «shop→pr-7»}}
        - namespaceSelector: {matchLabels: {team: shop}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app, namespace: «shop→pr-7»}
    data:
      follow: db.«shop→pr-7»:5432 postgres://db.«shop→pr-7».svc.cluster.local/shop
      stay: db:5432 db.other.svc https://shop.example.com/shop

- name: a Namespace that is not left empty keeps its name
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    namespace: data
    select: [{kind: Service, name: db}]
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db, namespace: «shop→data»}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app, namespace: shop}, data: {PEERS: "«→qa-»db.«shop→data».svc web.shop.svc"}}

- name: a Replacer that renames a Namespace takes its members along
  config: |
    kind: Replacer
    replacements: [{sourceValue: store, targets: [{select: {kind: Namespace}, fieldPaths: [metadata.name]}]}]
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: «shop→store»}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: «shop→store»}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app, namespace: other}, data: {URL: "postgres://db.«shop→store».svc/shop"}}

- name: mentions follow the namespace that kustomize has set
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      namespace: data
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: qa-
      names: true
      select: [{kind: Pod}]
    r.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: hook, namespace: sys}}
      ---
      {apiVersion: v1, kind: Secret, metadata: {name: ca, namespace: sys}}
      ---
      {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: serving, namespace: sys}, spec: {secretName: tls, dnsNames: [hook.«sys→data».svc, absent.sys.svc]}}
      ---
      {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: v, annotations: {cert-manager.io/inject-ca-from: «sys→data»/serving}}}
      ---
      {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i, namespace: sys, annotations: {nginx.ingress.kubernetes.io/auth-tls-secret: «sys→data»/ca}}}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p, namespace: sys, annotations: {config.kubernetes.io/depends-on: /namespaces/«sys→data»/Secret/ca}}}

# Hashes.
- name: a name that kustomize will hash, where it will not correct it, is refused
  caller: kustomize
  error: [Rollout, cfg]
  secret: [Pod/]
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      configMapGenerator: [{name: «→qa-»cfg, literals: [a=b]}]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: qa-
      names: true
    r.yaml: |
      {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p}, spec: {volumes: [{name: v, configMap: {name: «→qa-»cfg}}]}}
      ---
      {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: «→qa-»web}, spec: {template: {spec: {volumes: [{name: v, configMap: {name: «→qa-»cfg}}]}}}}

- name: the hash key adds kustomize's hash once, of the data as it ends up
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      configMapGenerator:
      - {name: cfg, literals: ["URL=http://«→qa-»api/?a=<1>&b=é"]}
      - {name: plain, literals: [a=b], options: {disableNameSuffixHash: true}}
      «transformers: [fn.yaml]→namePrefix: qa-
      configurations: [refs.yaml]»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: qa-
      names: true
      hash: true
    refs.yaml: |
      nameReference: [{kind: ConfigMap, fieldSpecs: [{kind: Rollout, path: spec/template/spec/volumes/configMap/name}]}]
    r.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: api}}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {volumes: [{name: v, configMap: {name: cfg}}]}}
      ---
      {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {template: {spec: {volumes: [{name: v, configMap: {name: cfg}}, {name: w, configMap: {name: plain}}]}}}}

# Every function, and every caller.
- name: krm-interpolate checks a name that it writes
  config: |
    kind: Interpolator
    env: [BRANCH]
  env: {BRANCH: Feature_X}
  error: [Service, metadata.name]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: "web-${BRANCH}"}}

- name: kustomize's own kind renames as a Prefixer does
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: PrefixTransformer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: qa-
      fieldSpecs: [{path: metadata/name}]
    r.yaml: |
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
      ---
      {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db}}
      ---
      {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: «→qa-»creds, annotations: {sealedsecrets.bitnami.com/namespace-wide: "true"}}}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p}, spec: {containers: [{name: c, env: [{name: DB_HOST, value: «→qa-»db}], envFrom: [{secretRef: {name: «→qa-»creds}}]}]}}

- name: Helm's duplicate hooks and its bookkeeping
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    fieldSpecs: [{kind: Pod, path: "metadata/annotations/*"}]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»creds, annotations: {helm.sh/hook: pre-install}}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»creds}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: «→qa-»p
      annotations:
        postrenderer.helm.sh/postrender-filename: shop/templates/pod.yaml
        team: «→qa-»web
    spec: {imagePullSecrets: [{name: «→qa-»creds}]}

# Beyond the plain forms.
- name: a variable follows if a container puts it where a host belongs
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»zk, namespace: shop}, spec: {clusterIP: None, ports: [{port: 2888}]}}
    ---
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: «→qa-»zk, namespace: shop}, spec: {serviceName: «→qa-»zk}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»p, namespace: shop}
    spec:
      containers:
      - name: a
        command: [nc, -z, «→qa-»zk, "2888"]
        args: [--host, «→qa-»zk, --user, zk, "http://$(A)/", "$(B)-0.$(B):2888", "$(C).shop.svc", "$(«→QA_»ZK_SERVICE_HOST)"]
        env:
        - {name: NS, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
        - {name: A, value: «→qa-»zk}
        - {name: B, value: «→qa-»zk}
        - {name: C, value: «→qa-»zk}
        - {name: PEERS, value: "«→qa-»zk-0.«→qa-»zk.$(NS).svc «→qa-»zk.$(NS):2888 «→qa-»zk-$i.«→qa-»zk"}
        - {name: no_proxy, value: "localhost,10.0.0.0/8,«→qa-»zk"}

- name: a name that the pod or the input defines stays
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db}, spec: {selector: {job-name: load}}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: «→qa-»load}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»p, labels: {job-name: load}}
    spec:
      hostAliases: [{ip: 192.0.2.1, hostnames: [db]}]
      containers: [{name: a, args: ["$(DB_SERVICE_HOST)"], env: [{name: DB_HOST, value: db}, {name: DB_SERVICE_HOST, value: x}]}]

- name: a variable in a script is a question, and a rule for its file makes it follow
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    references: [{kind: Service, fieldSpecs: [{path: data/ruled.sh}, {path: spec/args}]}]
  asks: ["data.[other.sh]: redis may mean"]
  secret: [ruled.sh, spec.args]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»redis}}
    ---
    {apiVersion: example.test/v1, kind: Task, metadata: {name: «→qa-»t}, spec: {args: [--peer=«→qa-»redis]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c}
    data:
      other.sh: "set -e\nSERVICE=redis\n"
      ruled.sh: |
        SERVICE=«→qa-»redis
        /usr/bin/redis --wait
        echo waiting for redis

- name: a question blames the Service, and a name that only a role or a workload has is no reference
  config: *qa
  asks: [Service/qa-web, "HTTPProxy/front: spec.otherRef.name"]
  secret: [Role, Deployment, data.B]
  input: |
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: «→qa-»web}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»web}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: «→qa-»worker}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: «→qa-»worker}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»c}, data: {A: web, B: worker}}
    ---
    {apiVersion: projectcontour.io/v1, kind: HTTPProxy, metadata: {name: «→qa-»front}, spec: {otherRef: {name: web}}}

- name: krm-replace takes references, and a rule that reaches nothing warns
  config: |
    kind: Replacer
    references:
    - {kind: Secret, fieldSpecs: [{path: spec/keys}, {path: spec/kyes}]}
    - {kind: Secrte, fieldSpecs: [{path: spec/other}]}
    replacements: [{sourceValue: new, targets: [{select: {kind: Secret}}]}]
  warn: ["references.0.fieldSpecs.1: spec/kyes matches no field", "spec/other names no object", "[matches-nothing]"]
  secret: ["spec/keys "]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «old→new»}}
    ---
    {apiVersion: example.test/v1, kind: Backup, metadata: {name: b}, spec: {keys: [«old→new»], other: old}}

- name: what a chart probably names after its release is a question
  config: *qa
  asks: [HelmRelease/qa-podinfo, spec.defaultBackend.service.name]
  input: |
    {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: «→qa-»podinfo}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: «→qa-»i}, spec: {defaultBackend: {service: {name: podinfo}}}}

- name: what a controller pairs with an object keeps in step with it, selected or not
  config: |
    kind: Prefixer
    suffix: -b
    names: true
    reject: [{kind: Endpoints}, {name: kept}]
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db«→-b»}}
    ---
    {apiVersion: v1, kind: Endpoints, metadata: {name: db«→-b»}}
    ---
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kept}, spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-kept-0}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: g«→-b»}, spec: {servers: [{tls: {credentialName: cert«→-b»}}]}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: cert«→-b»}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: cert«→-b»-cacert}}

- name: a mention of what moves away gets the namespace, in each form
  config: |
    kind: Prefixer
    namespace: data
    select: [{name: db}]
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: «shop→data»}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: db, namespace: «shop→data»}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: «shop→data»}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: shop}, data: {DB_HOST: db«→.data», URL: "pg://db«→.data»:5432"}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: r, namespace: shop}, subjects: [{kind: ServiceAccount, name: db«→, namespace: data»}]}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: TCPRoute, metadata: {name: r, namespace: shop}, spec: {rules: [{backendRefs: [{name: db«→, namespace: data»}]}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: r, namespace: shop}, spec: {host: db«→.data.svc.cluster.local»}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i, namespace: shop, annotations: {nginx.ingress.kubernetes.io/auth-secret: «→data/»db}}}

- name: a move is refused where a reference, a selector or a pair cannot follow
  config: |
    kind: Prefixer
    namespace: data
    select: [{name: db}]
  error: ["Pod/web: spec.volumes.0.secret.secretName", no place for a namespace, "Service/db: spec.selector", "Endpoints/db"]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: shop}, spec: {selector: {app: web}}}
    ---
    {apiVersion: v1, kind: Endpoints, metadata: {name: db, namespace: shop, annotations: {fn.krmkit.dev/skip: "true"}}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {app: web}}, spec: {volumes: [{secret: {secretName: db}}]}}

- name: objects from several namespaces are not merged
  config: |
    kind: Prefixer
    namespace: qa
  error: ["several namespaces: shop, audit", select]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: audit}}

- name: a namespace must be a DNS label
  config: |
    kind: Prefixer
    namespace: Feature/X
  error: [metadata.namespace, slug]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}

- name: with no Namespace in the input, the default account and namespace fields follow, and a variable is a question
  config: |
    kind: Prefixer
    namespace: qa
  asks: [data.WATCH_NAMESPACE]
  secret: [data.TEAM]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: «shop→qa»}, data: {WATCH_NAMESPACE: shop, TEAM: shop}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: {name: m, namespace: «shop→qa»}, spec: {namespaceSelector: {matchNames: [«shop→qa», other]}}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: r}
    subjects:
    - {kind: ServiceAccount, name: default, namespace: «shop→qa»}
    - {kind: Group, name: "system:serviceaccounts:«shop→qa»"}
    ---
    {apiVersion: kpt.dev/v1alpha1, kind: ResourceGroup, metadata: {name: inventory, namespace: shop}}

- name: a Replacer may move one app in several entries
  config: |
    kind: Replacer
    replacements:
    - {sourceValue: qa, targets: [{select: {kind: Pod}, fieldPaths: [metadata.namespace]}]}
    - {sourceValue: new, targets: [{select: {kind: Service}}]}
    - {sourceValue: qa, targets: [{select: {kind: Service|Secret}, fieldPaths: [metadata.namespace]}]}
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «db→new», namespace: «shop→qa»}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: «shop→qa»}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: «shop→qa»}, spec: {imagePullSecrets: [{name: s}], containers: [{args: ["http://«db→new»", «db.shop→new.qa».svc]}]}}

- name: a fieldSpec on the namespace is a move
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{path: metadata/namespace}]
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: «→qa-»shop}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: «→qa-»shop}, data: {URL: db.«→qa-»shop.svc}}

- name: under kustomize, a move and the hash of a Secret give what kustomize's own keys give
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      secretGenerator: [{name: login, namespace: shop, literals: ["long=0123456789012345678901234567890123456789012345678901234567890123456789"]}]
      «transformers: [fn.yaml]→namespace: qa»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      namespace: qa
      hash: true
    r.yaml: |
      {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      ---
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop}}
      ---
      {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: ServiceAccount, name: web, namespace: shop}]}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop}, spec: {imagePullSecrets: [{name: login}]}}

- name: a bucket, a socket or a secret's path is no Service, though it has its name
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»store, namespace: shop}, spec: {ports: [{port: 9000}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c, namespace: shop}
    data:
      ARTIFACTS: s3://store/runs
      BACKUPS: gs://store.shop
      CSI_ENDPOINT: unix://store/csi.sock
      TOKEN: ref+vault://store/token
      WITH_PORT: s3://«→qa-»store:9000/store
      WITH_USER: s3://key:secret@«→qa-»store/store

- name: a host follows in addresses that are no plain URLs
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    namespace: qa
  asks: [data.NOT_HOSTS]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db, namespace: «shop→qa»}, spec: {ports: [{port: 5432}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c, namespace: «shop→qa»}
    data:
      GRPC: dns:///«db.shop→qa-db.qa»:5432 xds:///«→qa-»db
      SEVERAL: mongodb://u:p@a.example.com:1,«→qa-»db,«db.shop→qa-db.qa»/db
      ORACLE: jdbc:oracle:thin:@//«→qa-»db/db jdbc:oracle:thin:@«db.shop→qa-db.qa»/db
      GO: db:db@tcp(«→qa-»db)/db
      SQL_SERVER: Server=tcp:«→qa-»db,5432;Database=db
      BASH: cat </dev/tcp/«→qa-»db/5432
      a.json: '{"url": "http:\/\/«→qa-»db\/db"}'
      a.properties: peer=«→qa-»db\:5432
      NOT_HOSTS: file:///db http://a,db db://a,db://b

- name: a host's key is found in code, in attributes and before a number
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  asks: ["data.[dashboard.json]", "data.[settings.py]"]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db, namespace: shop}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c, namespace: shop}
    data:
      DB_HOST_2: «→qa-»db
      CONNECTION: Data Source=«→qa-»db\EXPRESS;Initial Catalog=db
      zoo.cfg: server.1=«→qa-»db:2888:3888
      a.xml: <pool host="«→qa-»db"/>
      dashboard.json: '{"datasource": "db", "columns": ["host", "db"]}'
      settings.py: |
        ALLOWED_HOSTS = [
            ENV.get("BASE", "db"),
            "«→qa-»db",
        ]
        DATABASES["default"]["HOST"] = "«→qa-»db"
        connect(getenv("DB_HOST", "«→qa-»db"), getenv("DB_NAME", "db"))

- name: an address whose Service is computed follows a namespace that is left empty
  config: |
    kind: Prefixer
    namespace: qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: «shop→qa»}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c, namespace: «shop→qa»}
    data:
      DOMAIN: «shop→qa».svc.cluster.local
      COMPUTED: $(A).«shop→qa».svc $(A)-db2.«shop→qa».svc $A.«shop→qa».svc %s.«shop→qa».svc.cluster.local
      WILDCARD: "*.«shop→qa».svc,.«shop→qa».svc.$(ZONE)"
      PODS: $(IP).«shop→qa».pod.cluster.local 10-0-0-1.«shop→qa».pod.cluster.local
      AFTER_AT: rabbit@db-0.db.«shop→qa» user:password@db.«shop→qa»/orders
      OTHERS: other.shop.svc *.mail.svc /api/shop.svc shop.svc.Handler ann@db.shop

- name: an SRV name follows its Service
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db, namespace: shop}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c, namespace: shop}
    data:
      PEERS: dnssrv+_grpc._tcp.«→qa-»db _sql._tcp.«→qa-»db.shop _dns._udp.«→qa-»db.shop.svc
      OTHERS: _sip._tcp.db.example.com _dmarc.db.shop

- name: a fieldSpec still applies to an address whose namespace has followed
  config: |
    kind: Prefixer
    prefix: qa-
    namespace: new
    fieldSpecs: [{path: data/HOST}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: «shop→new»}, data: {HOST: "«→qa-»$(A).«shop→new».svc"}}

- name: an unknown operator's annotation follows its object if it has the namespace, and is otherwise a question
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    namespace: qa
  asks: [tracing.example.io/inject-go, Tracer/qa-agent]
  secret: [other.example.org]
  input: |
    {apiVersion: example.io/v1, kind: Tracer, metadata: {name: «→qa-»agent, namespace: «shop→qa»}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: «→qa-»web
      namespace: «shop→qa»
      annotations:
        tracing.example.io/inject-java: mesh/agent, «shop/→qa/qa-»agent
        tracing.example.io/inject-go: agent
        other.example.org/role: agent
        other.example.org/team: shop/agent

- name: a name that a file or a command gives with its kind is a question
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  asks: [PersistentVolumeClaim/qa-data, ServiceAccount/qa-runner, Job/qa-migrate, Job/qa-seed]
  secret: [Job/qa-report, ConfigMap/qa-c]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c}
    data:
      pod.yaml: "volumes:\n- name: c\n  persistentVolumeClaim: {claimName: data}\n"
      app.cfg: "worker_service_account_name = runner\n"
      run.sh: "kubectl wait job/migrate\necho the job report is next\n"
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p}, spec: {containers: [{image: wait-for, args: [job, seed]}]}}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: «→qa-»data}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: «→qa-»runner}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: «→qa-»migrate}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: «→qa-»seed}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: «→qa-»report}}

- name: a rule for the file makes a name of its kind follow, and no other word
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    references: [{kind: PersistentVolumeClaim, fieldSpecs: [{kind: ConfigMap, path: data/pod.yaml}]}]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c}
    data:
      pod.yaml: |
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: «→qa-»data}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: «→qa-»data}}

- name: a host after a login follows if a path comes after it
  config: |
    kind: Prefixer
    prefix: qa-
    hosts: true
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i}, spec: {rules: [{host: «→qa-»shop.example.com}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {A: "ann:pw@«→qa-»shop.example.com/x", B: ann@shop.example.com}}

- name: a computed pod takes its Service along, and the pod's own name before one is a question
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  asks: [data.JOIN, data.OPEN]
  secret: [data.CLONE, data.FILE]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db, namespace: shop}, spec: {clusterIP: None}}
    ---
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: «→qa-»db, namespace: shop}, spec: {serviceName: «→qa-»db}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»c, namespace: shop}
    data:
      CLONE: receive «→qa-»db-$(($ordinal-1)).«→qa-»db 3307
      JOIN: join ${HOSTNAME}.db now
      OPEN: http://db.shop.$(DOMAIN)/
      FILE: open ${TABLE}.db now

- name: a rule for the API's proxy follows with a scheme or a port, and no other rule's name is cut at a colon
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»web, namespace: shop}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {name: «→qa-»reader, namespace: shop}
    rules:
    - apiGroups: [""]
      resources: [services/proxy]
      resourceNames: [«→qa-»web, "http:«→qa-»web", "https:«→qa-»web:", "«→qa-»web:metrics", "https:«→qa-»web:443", "http:other:web"]
    - {apiGroups: [""], resources: [pods/proxy], resourceNames: ["http:web"]}
    - {apiGroups: ["*"], resources: ["*"], resourceNames: ["web:admin"]}

- name: an object's name in a path of the API is a question
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  asks: [data.PROXY, data.SCHEME, data.SCRIPT, data.PLURAL]
  secret: [data.ELSEWHERE, data.OTHER_KIND, data.NO_API]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»web, namespace: shop}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: «→qa-»deny, namespace: shop}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»state, namespace: shop}
    data:
      PROXY: /api/v1/namespaces/shop/services/web/proxy/
      SCHEME: /api/v1/namespaces/shop/services/https:web:metrics/proxy/
      SCRIPT: curl "$API/api/v1/namespaces/${NAMESPACE}/configmaps/state"
      PLURAL: /apis/networking.k8s.io/v1/namespaces/shop/networkpolicies/deny
      ELSEWHERE: /api/v1/namespaces/other/services/web/proxy/
      OTHER_KIND: /api/v1/namespaces/shop/secrets/web
      NO_API: /docs/shop/services/web

- name: a whole name with a colon follows in a rule that is also for the API's proxy
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "«→qa-»app:view"}}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: «→qa-»binder}
    rules: [{apiGroups: ["*"], resources: [services/proxy, clusterroles], resourceNames: ["«→qa-»app:view"]}]

- name: a path of the API is a question where the objects state no namespace, as in Helm's output
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  asks: [data.PROXY, only one of the two has a namespace]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»web}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»c}, data: {PROXY: /api/v1/namespaces/shop/services/web/proxy/}}
