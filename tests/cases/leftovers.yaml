# Renames leave nothing behind: each old name follows, is ruled out, or is a question. Model-labelled.

# An address follows.
- name: a URL follows under a key that ends in image, and an image stays
  config: &qa |
    kind: Prefixer
    prefix: qa-
    names: true
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»assets, namespace: shop}, spec: {ports: [{port: 80}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app, namespace: shop}
    data:
      DEFAULT_IMAGE: http://«→qa-»assets/blank.png
      WORKER_IMAGE: assets:80

- name: a name and a port follow where the Service lists no ports
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»pg}, spec: {type: ExternalName, externalName: pg.example.com}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app}, data: {PRIMARY: "«→qa-»pg:5432"}}

- name: a port that the Service does not list follows under a host's key
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»redis}, spec: {clusterIP: None, ports: [{port: 6379}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app}, data: {SENTINEL_ADDR: "«→qa-»redis:26379"}}

- name: elsewhere it may be an image's tag, and is a question
  config: *qa
  error: ["[possible-reference]", data.Dockerfile]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: redis}, spec: {ports: [{port: 6379}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: build}, data: {Dockerfile: "FROM redis:7\n"}}

- name: an address follows in upper case
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»mssql, namespace: shop}, spec: {ports: [{port: 1433}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app, namespace: shop}, data: {URL: "jdbc:sqlserver://«MSSQL→qa-mssql»:1433", DB_HOST: «MSSQL→qa-mssql»}}

- name: an address follows in binaryData, and bytes that are no text stay
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db}, spec: {ports: [{port: 5432}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    binaryData:
      app.properties: «dXJsPWpkYmM6cG9zdGdyZXNxbDovL2RiOjU0MzIvc2hvcAo=→dXJsPWpkYmM6cG9zdGdyZXNxbDovL3FhLWRiOjU0MzIvc2hvcAo=»
      logo.png: iVBORw0KGgo=

- name: a host and an address follow when they are percent-encoded, once or twice
  config: &both |
    kind: Prefixer
    prefix: qa-
    names: true
    hosts: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»api}, spec: {ports: [{port: 8080}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: «→qa-»shop}, spec: {rules: [{host: «→qa-»shop.example.com}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    data:
      PROBE: https://probe.example.org/?target=http%3A%2F%2F«→qa-»api%3A8080%2Fready
      LOGIN: https://sso.example.org/?next=%2Fauth%3Frd%3Dhttps%253A%252F%252F«→qa-»shop.example.com%252F

- name: an address follows when it is escaped for a regex, or for JSON inside JSON
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»api, namespace: shop}, spec: {ports: [{port: 8080}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app, namespace: shop}
    data:
      ALLOWED: ^«→qa-»api\.shop\.svc$
      hook.json: '{"body": "{\"url\": \"http:\\/\\/«→qa-»api\\/v1\"}"}'

- name: an address and a host follow as map keys
  config: *both
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»api, namespace: shop}, spec: {ports: [{port: 8080}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: «→qa-»shop, namespace: shop}, spec: {rules: [{host: «→qa-»shop.example.com}]}}
    ---
    apiVersion: apisix.example.test/v1
    kind: Upstream
    metadata: {name: «→qa-»pool, namespace: shop}
    spec:
      nodes: {"«→qa-»api.shop.svc:8080": 1}
      limits: {«→qa-»shop.example.com: 100}

- name: an address follows under a key called group
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»ldap, namespace: shop}, spec: {ports: [{port: 389}]}}
    ---
    apiVersion: example.test/v1
    kind: Login
    metadata: {name: «→qa-»staff, namespace: shop}
    spec:
      lookup: {group: "ldap://«→qa-»ldap.shop.svc:389/ou=groups"}

- name: kustomize's own kind of prefixer follows what an operator makes
  config: |
    kind: PrefixTransformer
    prefix: qa-
    fieldSpecs: [{path: metadata/name}]
  input: |
    {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: «→qa-»pg}, spec: {instances: 1}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»web}
    spec:
      containers:
      - name: app
        image: shop:1.4
        envFrom: [{secretRef: {name: «→qa-»pg-app}}]
        env: [{name: DB_HOST, value: «→qa-»pg-rw}]

- name: the Services that Flagger makes follow its Canary's target
  config: *qa
  again: true
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: «→qa-»web, namespace: shop}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "shop:1.4"}]}}
    ---
    apiVersion: flagger.app/v1beta1
    kind: Canary
    metadata: {name: «→qa-»release, namespace: shop}
    spec:
      targetRef: {apiVersion: apps/v1, kind: Deployment, name: «→qa-»web}
      service: {port: 80}
      analysis:
        webhooks: [{name: load, url: "http://tester.tools/", metadata: {cmd: "hey http://«→qa-»web-canary.shop:80/"}}]
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app, namespace: shop}, data: {API_HOST: «→qa-»web, STABLE: "http://«→qa-»web-primary", OTHER: "http://web-admin"}}

# Names that a chart or a script uses.
- name: a Secret's or ConfigMap's name follows in Helm values, under a key that says so
  config: *qa
  again: true
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»login}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»tuning}}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: «→qa-»store}
    spec:
      values:
        auth: {existingSecret: «→qa-»login}
        primary: {existingConfigmap: «→qa-»tuning}
        tls: {existingSecret: bought}

- name: under another key it is a question
  config: *qa
  error: ["[possible-reference]", HelmRelease/, credentialsFrom]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: login}}
    ---
    {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: store}, spec: {values: {backup: {credentialsFrom: login}}}}

- name: a script that cuts its StatefulSet's name off a pod's is a question
  config: *qa
  error: ["[possible-reference]", StatefulSet/, command]
  input: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: zk}
    spec:
      selector: {matchLabels: {app: zk}}
      template:
        metadata: {labels: {app: zk}}
        spec: {containers: [{name: member, image: "zookeeper:3.9", command: [sh, -c, 'exec start --id "${HOSTNAME#zk-}"']}]}

# A bare name is a question.
- name: a bare name as a value in a YAML file
  config: *qa
  error: ["[possible-reference]", proxy.yaml]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {proxy.yaml: "listen: 6432\nbackend: db\n"}}

- name: a bare name as an XML value
  config: *qa
  error: ["[possible-reference]", site.xml]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: zookeeper}, spec: {ports: [{port: 2181}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: hbase}
    data:
      site.xml: |
        <property>
          <name>hbase.zookeeper.quorum</name>
          <value>zookeeper</value>
        </property>

- name: a bare name as an element of a list, in a file and between commas
  config: *qa
  error: ["[possible-reference]", cluster.json, SEEDS]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: search}, spec: {ports: [{port: 9300}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: one}, data: {cluster.json: '{"nodes": ["search", "other"]}'}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: two}, data: {SEEDS: "other,search"}}

- name: a bare name as a word of a command
  config: *qa
  error: ["[possible-reference]", command]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4", command: [sh, -c, "wait-until-up db && serve"]}]}}

- name: a bare name in a Secret's file, which the message does not show
  config: *qa
  error: ["[possible-reference]", app.properties]
  secret: [hunter2, cGFzc3dvcmQ9]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: app}, data: {app.properties: cGFzc3dvcmQ9aHVudGVyMgpiYWNrZW5kPWRiCg==}}

- name: a Replacer's rename is searched too
  config: |
    kind: Replacer
    replacements: [{sourceValue: pg, targets: [{select: {kind: Service, name: db}}]}]
  error: ["[possible-reference]", app.toml]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {app.toml: "[pool]\nprimary = \"db\"\n"}}

- name: a monitor's job is its Service's name, so an alert that gives it is a question
  config: *qa
  error: ["[possible-reference]", expr]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: api, labels: {app: api}}, spec: {ports: [{name: metrics, port: 9090}]}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: watch}, spec: {selector: {matchLabels: {app: api}}, endpoints: [{port: metrics}]}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: alerts}, spec: {groups: [{name: up, rules: [{alert: Down, expr: 'up{job="api"} == 0'}]}]}}

- name: references makes a name in a file follow, and accept leaves one
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    references: [{kind: Service, fieldSpecs: [{kind: ConfigMap, path: data/proxy.yaml}]}]
    accept: [{code: possible-reference, kind: ConfigMap, field: "data.[cache.yaml]"}]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db}, spec: {ports: [{port: 5432}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    data:
      proxy.yaml: |
        backend: «→qa-»db
        fallbacks: [«→qa-»db, other]
        user: db
      cache.yaml: |
        store: db

# What is ruled out neither changes nor asks.
- name: a key that names something else
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»orders}, spec: {ports: [{port: 5672}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    data:
      RABBITMQ_HOST: «→qa-»orders
      RABBITMQ_VIRTUAL_HOST: orders
      QUEUE_TYPE: orders
      LOG_DRIVER: orders
      METRICS_JOB: orders
      CONTAINER_NAME: orders
      app.yaml: |
        rabbitmq: {virtual-host: orders, username: orders}
        metrics: {label: orders}

- name: Kubernetes' own names for ports, volumes, containers and namespaces
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»redis, namespace: redis}, spec: {selector: {app: redis}, ports: [{name: redis, port: 6379, targetPort: redis}]}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: «→qa-»p, namespace: redis, labels: {app: redis}, annotations: {kubectl.kubernetes.io/default-container: redis}}
    spec:
      containers:
      - name: redis
        image: redis
        ports: [{name: redis, containerPort: 6379}]
        env: [{name: REDIS, value: enabled}]
        volumeMounts: [{name: redis, mountPath: /data}]
      volumes: [{name: redis, emptyDir: {}}]

- name: a file's own sections and names, a program, and what a script prints
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»jaeger}, spec: {ports: [{port: 4317}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»collector}
    data:
      config.yaml: |
        exporters:
          jaeger: {endpoint: "«→qa-»jaeger:4317"}
        service:
          pipelines: {traces: {exporters: [jaeger]}}
        sources: [{name: jaeger, uid: jaeger, tab: Jaeger}]
      start.sh: |
        echo waiting for jaeger to start
        jaeger --version

- name: a longer host, a bucket, and the same name in another namespace
  config: *qa
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»grafana, namespace: shop}, spec: {ports: [{port: 3000}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app, namespace: shop}, data: {A: "https://grafana.net", B: "https://grafana.shop.example.org", C: "s3://grafana/boards"}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app, namespace: other}, data: {A: "http://grafana:3000", B: grafana}}

- name: prose stays
  config: *both
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»db}, spec: {ports: [{port: 5432}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: «→qa-»shop
      annotations:
        kubernetes.io/description: In production this is shop.example.com, and its server is db:5432.
    spec: {rules: [{host: «→qa-»shop.example.com}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    data:
      board.json: '{"title": "Load on server: db", "url": "postgres://«→qa-»db/shop"}'
      app.yaml: |
        # The default is postgres://db:5432.
        url: postgres://«→qa-»db:5432

- name: an image stays, though its registry's host changes
  config: *both
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: «→qa-»git}, spec: {rules: [{host: «→qa-»git.example.com}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p}, spec: {containers: [{name: app, image: "git.example.com/shop/app:1.4", args: ["https://«→qa-»git.example.com"]}]}}

# A move.
- name: the old namespace in a query, and after -n in any command
  config: &move |
    kind: Prefixer
    namespace: qa
  error: ["[possible-reference]", board.json, check.sh]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: boards, namespace: monitoring}, data: {board.json: '{"expr": "sum(up{namespace=\"monitoring\"})"}'}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: scripts, namespace: monitoring}, data: {check.sh: "istioctl analyze -n monitoring\n"}}

- name: references makes it follow in a query
  config: |
    kind: Prefixer
    namespace: qa
    references: [{kind: Namespace, fieldSpecs: [{kind: PrometheusRule, path: spec/groups/rules/expr}]}]
  input: |
    apiVersion: monitoring.coreos.com/v1
    kind: PrometheusRule
    metadata: {name: alerts, namespace: «monitoring→qa»}
    spec:
      groups:
      - name: monitoring
        rules:
        - alert: Down
          expr: up{namespace="«monitoring→qa»", team="monitoring"} == 0 or up{namespace=~"«monitoring→qa»|ingress"} == 0
          annotations: {description: A pod in namespace monitoring is down.}

- name: a namespace that is not left empty asks nothing
  config: |
    kind: Prefixer
    namespace: qa
    select: [{name: moves}]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: moves, namespace: «shop→qa»}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: stays, namespace: shop}, data: {QUERY: 'up{namespace="shop"}'}}

- name: a move reaches an APIService and a conversion webhook, though their Service states no namespace
  config: *move
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: hook«→, namespace: qa»}, spec: {ports: [{port: 443}]}}
    ---
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata: {name: v1.metrics.example.test}
    spec: {group: metrics.example.test, version: v1, groupPriorityMinimum: 100, versionPriority: 100, service: {name: hook, namespace: «system→qa»}}
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: pools.example.test}
    spec:
      group: example.test
      names: {kind: Pool, plural: pools}
      conversion: {strategy: Webhook, webhook: {clientConfig: {service: {name: hook, namespace: «system→qa»}}}}

- name: so does a move of an operator whose Service the input lacks
  config: *move
  input: |
    {apiVersion: v1, kind: Namespace, metadata: {name: «system→qa»}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: operator, namespace: «system→qa»}}
    ---
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata: {name: v1.metrics.example.test}
    spec: {group: metrics.example.test, version: v1, groupPriorityMinimum: 100, versionPriority: 100, service: {name: made-at-start, namespace: «system→qa»}}

- name: another function's config is neither renamed nor moved
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    namespace: qa
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»app, namespace: «shop→qa»}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: setters, annotations: {config.kubernetes.io/local-config: "true"}}, data: {replicas: "2"}}
    ---
    {apiVersion: fn.kpt.dev/v1alpha1, kind: StarlarkRun, metadata: {name: tune, namespace: tools, annotations: {config.kubernetes.io/local-config: "true"}}, source: pass}

- name: a local stand-in that an object refers to is renamed, as in kustomize
  config: *qa
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»login, annotations: {config.kubernetes.io/local-config: "true"}}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: «→qa-»p}, spec: {containers: [{name: app, image: "shop:1.4", envFrom: [{secretRef: {name: «→qa-»login}}]}]}}

- name: a TOML table's header is no mention
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→qa-»redis}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→qa-»app}
    data:
      app.toml: |
        [redis]
        host = "«→qa-»redis"
        [redis.pool]
        size = 1
