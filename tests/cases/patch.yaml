# krm-patch, and $pod, $container, $image and where in every function. Model-labelled.
- name: 'places: $container is each container and init container, and a resource with none is passed over'
  config: |
    kind: Patcher
    env: [REGION]
    patches:
    - at: $container
      merge: {env: [{name: REGION, value: "${REGION}"}]}
  env: {REGION: eu-west}
  again: true
  input: |
    # the nightly export
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: export}
    spec:
      schedule: '0 3 * * *'   # UTC
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              initContainers:
              - name: wait
                image: "wait:1"
                «→env: [{name: REGION, value: eu-west}]»
              containers:
              - name: export
                env:
                # how much it says
                - name: LOG
                  value: 'info'  # or debug
                «→- {name: REGION, value: eu-west}»
                image: export:1
    ---
    apiVersion: v1
    kind: Service
    metadata:   {name: web}
    spec: {ports: [ {port: 80} ]}

- name: 'places: $pod is a Pod itself, and the template of a workload'
  config: |
    kind: Patcher
    patches: [{at: $pod.metadata.labels, merge: {team: shop}}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: once«→, labels: {team: shop}»}
    spec: {containers: [{name: app, image: app}]}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web«→, team: shop»}}
        spec: {containers: [{name: app, image: app}]}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}

- name: 'places: a custom kind''s pods and containers are found, and have Kubernetes'' schema'
  config: |
    kind: Patcher
    patches:
    - {at: $pod.spec.priorityClassName, set: batch}
    - {at: $container.env, merge: [{name: WIDTH, value: 640}]}
  again: true
  input: |
    apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    metadata: {name: resize}
    spec:
      jobTargetRef:
        template:
          spec:
            containers: [{name: resize, image: resize«→, env: [{name: WIDTH, value: "640"}]»}]
            «→priorityClassName: batch»

- name: 'places: $image reaches an operator''s image too'
  config: |
    kind: Patcher
    patches:
    - at: $image
      where: {.: {matches: 'quay\.example\.com/.*'}}
      set: mirror.example.com/${current#*/}
  again: true
  input: |
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: {name: main}
    spec:
      image: «quay→mirror».example.com/prometheus:v3
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: app, image: "«quay→mirror».example.com/shop/app:1"}
      - {name: proxy, image: "proxy:2"}

- name: 'places: select and reject take lists, and an entry sees what the one before it wrote'
  config: |
    kind: Patcher
    patches:
    - select: [{kind: ConfigMap}, {kind: ServiceAccount}]
      reject: [{name: vendor-.*}]
      at: metadata.labels.tier
      set: gold
    - select: {labelSelector: tier=gold}
      at: metadata.annotations.[example.com/backup]
      set: daily
  again: true
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app«→, labels: {tier: gold}, annotations: {example.com/backup: daily}»}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: vendor-ca}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: app«→, labels: {tier: gold}, annotations: {example.com/backup: daily}»}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: app}}

- name: 'places: the maps on the way are made only where something is written'
  config: |
    kind: Patcher
    patches:
    - {at: $container.resources.limits.memory, where: {.: {exists: true}}, set: 1Gi}
    - {at: $container.securityContext.capabilities.drop, merge: [ALL]}
    - {at: $container.lifecycle.preStop, remove: true}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: a, image: a, resources: {limits: {memory: «2Gi→1Gi»}}«→, securityContext: {capabilities: {drop: [ALL]}}»}
      - {name: b, image: b«→, securityContext: {capabilities: {drop: [ALL]}}»}

- name: 'places: a filter makes no element, so a pod without that container is passed over'
  config: |
    kind: Patcher
    patches: [{at: "$pod.spec.containers.[name=proxy]", merge: {workingDir: /srv}}]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: app, image: app}, {name: proxy, image: proxy«→, workingDir: /srv»}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: b}, spec: {containers: [{name: app, image: app}]}}

- name: 'set: a map or a list is replaced whole'
  config: |
    kind: Patcher
    patches:
    - {at: $pod.spec.nodeSelector, set: {pool: spot}}
    - {at: $container.command, set: [sleep, infinity]}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      # where it runs
      «nodeSelector:
        disk: ssd
        zone: a→nodeSelector: {pool: spot}»
      containers:
      - name: app
        command: «[serve, --port, "80"]→[sleep, infinity]»
        image: app:1  # pinned

- name: 'merge: maps at any depth, and null removes a key'
  config: |
    kind: Patcher
    patches:
    - merge: {spec: {cache: {size: 20, mode: null, absent: null, eviction: {policy: lru, unset: null}}}}
  again: true
  input: |
    apiVersion: example.com/v1
    kind: Store
    metadata: {name: main}
    spec:
      # tuned by hand
      cache:
        ttl: '5m'    # not longer
        size: «10→20»
        «mode: lazy→»
        «→eviction: {policy: lru}»

      replicas: 0x2

- name: 'merge: a field takes the place of one that excludes it'
  config: |
    kind: Patcher
    patches:
    - at: $container.env
      merge:
      - {name: MODE, value: test}
      - {name: TOKEN, valueFrom: {secretKeyRef: {name: api, key: token}}}
    - {at: $pod.spec.volumes, merge: [{name: data, emptyDir: {}}]}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - name: app
        image: app
        env:
        - name: MODE
          «valueFrom: {configMapKeyRef: {name: app, key: mode}}→value: test»
        - name: TOKEN
          «value: none→valueFrom: {secretKeyRef: {name: api, key: token}}»
      volumes:
      - name: data
        «persistentVolumeClaim: {claimName: data}→emptyDir: {}»

- name: 'default: fills what is absent or null, and leaves false and 0'
  config: |
    kind: Patcher
    patches:
    - at: $pod.spec.securityContext
      default: {runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 2000}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: agent}
    spec:
      securityContext:
        runAsNonRoot: false  # it reads the node's logs
        runAsUser: 0
        runAsGroup: «null→1000»
        «→fsGroup: 2000»
      containers: [{name: agent, image: agent}]

- name: 'default: a list that is there gains only elements with a key, and an excluded field stays away'
  config: |
    kind: Patcher
    patches:
    - at: $container
      default:
        args: [--quiet]
        env: [{name: TZ, value: UTC}, {name: LANG, value: C}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - name: a
        image: a
        args: [--verbose]
        env:
        - {name: TZ, valueFrom: {configMapKeyRef: {name: site, key: zone}}}
        «→- {name: LANG, value: C}»
      - name: b
        image: b
        «→args: [--quiet]»
        «→env: [{name: TZ, value: UTC}, {name: LANG, value: C}]»

- name: 'remove: a field, elements and a resource, and their neighbours keep their comments'
  config: |
    kind: Patcher
    patches:
    - {at: $pod.spec.nodeName, remove: true}
    - {at: $container.env.*, where: {name: {matches: DEBUG_.*}}, remove: true}
    - {select: {kind: ConfigMap, name: scratch}, remove: true}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      «nodeName: node-1→»
      containers:  # just one
      - name: app
        image: app
        env:
        «- {name: DEBUG_SQL, value: "1"}→»
        «- {name: DEBUG_HTTP, value: "1"}→»
        - {name: PORT, value: "80"}  # behind the proxy
        «- {name: DEBUG_GC, value: "1"}→»
    «---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: scratch}}→»

- name: 'remove: finding nothing is silent, and so is a where that holds nowhere'
  config: |
    kind: Patcher
    patches:
    - {at: $pod.spec.tolerations, remove: true}
    - {at: "$container.env.[name=DEBUG]", remove: true}
    - {select: {kind: Ingress, name: legacy}, remove: true}
    - {at: $container, where: {name: proxy}, merge: {tty: true}}
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: app}]}}

- name: 'remove: a volume takes its mounts with it'
  config: |
    kind: Patcher
    patches: [{at: $pod.spec.volumes.*, where: {hostPath: {exists: true}}, remove: true}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: build}
    spec:
      containers:
      - name: build
        image: build
        volumeMounts:
        «- {name: socket, mountPath: /run/engine.sock}→»
        - {name: work, mountPath: /src}
      volumes:
      - {name: work, emptyDir: {}}
      «- {name: socket, hostPath: {path: /run/engine.sock}}→»

- name: 'remove: what it empties stays, since an empty map may mean something'
  config: |
    kind: Patcher
    patches: [{at: $pod.spec.volumes.*.emptyDir.medium, remove: true}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      volumes:
      - name: cache
        «emptyDir:
          medium: Memory→emptyDir: {}»
      containers: [{name: app, image: app}]

- name: 'remove: an object that a pod requires'
  config: |
    kind: Patcher
    patches: [{select: {kind: ConfigMap}, remove: true}]
  error: [missing-object, settings]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}]}}

- name: 'add: an object for each selected resource, in its namespace, last in the output'
  config: |
    kind: Patcher
    patches:
    - select: {kind: Deployment, where: {spec.replicas: {atLeast: 2}}}
      add:
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: "${resource.metadata.name}"}
        spec: {maxUnavailable: 1, selector: "${resource.spec.selector}"}
  again: true
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: mailer, namespace: shop}
    spec:
      replicas: 1
      selector: {matchLabels: {app: mailer}}
      template: {metadata: {labels: {app: mailer}}, spec: {containers: [{name: app, image: app}]}}
    «→---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web, namespace: shop}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}»

- name: 'add: once with no select, and merged into an object of that identity'
  config: |
    kind: Patcher
    patches:
    - add: {apiVersion: v1, kind: ConfigMap, metadata: {name: flags}, data: {search: new}}
    - add: {apiVersion: v1, kind: ServiceAccount, metadata: {name: flags}}
  again: true
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: flags}
    data:
      cart: old  # until May
      «→search: new»
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: other}}
    «→---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: flags}}»

- name: 'add: an object for each place'
  config: |
    kind: Patcher
    patches:
    - select: {kind: Team}
      at: spec.robots.*
      add: {apiVersion: v1, kind: ServiceAccount, metadata: {name: "${resource.metadata.name}-${current}"}}
  again: true
  input: |
    {apiVersion: example.com/v1, kind: Team, metadata: {name: shop, namespace: ci}, spec: {robots: [build, deploy]}}
    «→---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: shop-build, namespace: ci}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: shop-deploy, namespace: ci}}»

- name: 'lists: by the schema''s key, which for a port is its number and protocol'
  config: |
    kind: Patcher
    patches:
    - at: spec.ports
      merge:
      - {port: 53, protocol: TCP, targetPort: 5353}
      - {port: 53, protocol: UDP, name: udp}
  again: true
  input: |
    apiVersion: v1
    kind: Service
    metadata: {name: dns}
    spec:
      ports:
      - name: tcp  # for long answers
        port: 53
        «→protocol: TCP»
        «→targetPort: 5353»
      «→- {name: udp, port: 53, protocol: UDP}»

- name: 'lists: by the key of a CRD under crds, which also gives the types'
  config: |
    kind: Patcher
    crds: [crd.yaml]
    values: {WEIGHT: "30"}
    patches: [{at: spec.targets, merge: [{zone: b, weight: "${WEIGHT}"}, {zone: c, weight: 5}]}]
  files:
    crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: splits.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Split, plural: splits}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    targets:
                      type: array
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [zone]
                      items: {type: object, required: [zone], properties: {zone: {type: string}, weight: {type: integer}}}
  again: true
  input: |
    apiVersion: example.com/v1
    kind: Split
    metadata: {name: web}
    spec:
      targets:
      - {zone: a, weight: 65}
      - {zone: b«→, weight: 30»}
      «→- {zone: c, weight: 5}»

- name: 'lists: each by those of the entry''s keys that its new element has'
  config: |
    kind: Patcher
    patches:
    - at: spec.rules
      keys: [host, path]
      merge:
      - host: shop.example.com
        http:
          paths:
          - {path: /, pathType: Prefix}
          - {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}
  again: true
  input: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: shop}
    spec:
      rules:
      - host: shop.example.com
        http:
          paths:
          - path: /
            pathType: «Exact→Prefix»
            backend: {service: {name: web, port: {number: 80}}}
          «→- {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}»
      - host: admin.example.com

- name: 'lists: by name in a kind with no schema, at any depth'
  config: |
    kind: Patcher
    patches:
    - merge: {spec: {pools: [{name: spot, size: 5, taints: [{name: cheap}]}, {name: gpu, size: 1}]}}
  again: true
  input: |
    apiVersion: example.com/v1
    kind: Fleet
    metadata: {name: main}
    spec:
      pools:
      - name: system  # never scaled
        size: 3
      - name: spot
        size: «2→5»
        taints:
        - name: fleeting
        «→- name: cheap»
      «→- {name: gpu, size: 1}»

- name: 'lists: the same name in another namespace is another element'
  config: |
    kind: Patcher
    patches: [{at: subjects, merge: [{kind: ServiceAccount, name: deployer, namespace: staging}]}]
  again: true
  input: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: deployers}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
    subjects:
    - {kind: ServiceAccount, name: deployer, namespace: prod}
    «→- {kind: ServiceAccount, name: deployer, namespace: staging}»

- name: 'lists: a new element that fits two is an error'
  config: |
    kind: Patcher
    patches: [{at: $container.volumeMounts, merge: [{name: data, readOnly: true}]}]
  error: [volumeMounts]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: app, image: app, volumeMounts: [{name: data, mountPath: /a}, {name: data, mountPath: /b}]}
      volumes: [{name: data, emptyDir: {}}]

- name: 'lists: one with no key gains what it lacks, whether it is there or not'
  config: |
    kind: Patcher
    patches:
    - at: $pod.spec.tolerations
      merge: [{key: spot, operator: Exists}, {key: arm, operator: Exists}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      tolerations:
      - {key: gpu, operator: Exists}
      - {operator: Exists, key: spot}
      «→- {key: arm, operator: Exists}»
      containers: [{name: app, image: app}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b}
    spec:
      containers: [{name: app, image: app}]
      «→tolerations: [{key: spot, operator: Exists}, {key: arm, operator: Exists}]»

- name: 'lists: new args are added together, unless they are there in a row'
  config: |
    kind: Patcher
    patches: [{at: $container.args, merge: [--allow, metrics]}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: a, image: a, args: [--allow, health, --serve, metrics«→, --allow, metrics»]}
      - {name: b, image: b, args: [--allow, metrics, --serve]}

- name: 'lists: first puts new elements in front, in their order, and moves none'
  config: |
    kind: Patcher
    patches:
    - at: $container.env
      first: true
      merge: [{name: HOST, value: db.example.com}, {name: USER, value: shop}, {name: PORT, value: "5432"}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - name: app
        image: app
        env:
        «→- {name: HOST, value: db.example.com}»
        «→- {name: PORT, value: "5432"}»
        - {name: URL, value: "$(HOST):$(PORT)"}  # needs the others above it
        - {name: USER, value: «admin→shop»}

- name: 'where: every test of a map must hold, any map of a list, and a regex matches the whole value'
  config: |
    kind: Patcher
    patches:
    - at: $container
      where:
      - {image: {matches: 'shop:\d+'}, tty: {exists: false}}
      - {name: proxy}
      merge: {stdin: true}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: a, image: "shop:12"«→, stdin: true»}
      - {name: b, image: "shop:12", tty: false}
      - {name: c, image: "workshop:12-rc"}
      - {name: proxy, image: proxy«→, stdin: true»}
      - {name: proxy-2, image: proxy}

- name: 'where: quantities compare by amount, and a dot is the place'
  config: |
    kind: Patcher
    patches:
    - {at: $container.resources.limits.memory, where: {.: {atLeast: 2Gi}}, set: 2Gi}
    - {at: $container.resources.limits.cpu, where: {.: {atMost: 0.25}}, set: 250m}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: a, image: a, resources: {limits: {memory: «3000Mi→2Gi», cpu: «100m→250m»}}}
      - {name: b, image: b, resources: {limits: {memory: 2G, cpu: 1}}}
      - {name: c, image: c}

- name: 'where: with a wildcard one element is enough, so not means none'
  config: |
    kind: Patcher
    patches:
    - {where: {spec.ports.*.port: 443}, merge: {metadata: {labels: {tls: some}}}}
    - {where: {spec.ports.*.port: {not: 443}}, merge: {metadata: {labels: {tls: none}}}}
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: both«→, labels: {tls: some}»}, spec: {ports: [{name: a, port: 80}, {name: b, port: 443}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: plain«→, labels: {tls: none}»}, spec: {ports: [{port: 80}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: peers«→, labels: {tls: none}»}, spec: {clusterIP: None}}

- name: 'where: a path that the schema lacks is an error, though it holds nowhere'
  config: |
    kind: Patcher
    patches: [{select: {kind: Pod}, at: $container, where: {imgae: app}, merge: {tty: true}}]
  error: [matches-nothing, imgae]
  input: &pod |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: app}]}}

- name: 'other functions: a Replacer takes where in a selector, and $container in a path'
  config: |
    kind: Replacer
    replacements:
    - sourceValue: Always
      targets:
      - select: {where: {$container.image: {matches: .*:latest}}}
        fieldPaths: [$container.imagePullPolicy]
        options: {create: true}
  again: true
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: app, image: "app:latest"«→, imagePullPolicy: Always»}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: b}, spec: {containers: [{name: app, image: "app:1"}]}}

- name: 'other functions: a Prefixer selects by where'
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
    select: [{kind: Secret, where: {type: {not: kubernetes.io/dockerconfigjson}}}]
  again: true
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: «→qa-»login}, stringData: {user: shop}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: regcred}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "{}"}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {imagePullSecrets: [{name: regcred}], containers: [{name: app, image: app, envFrom: [{secretRef: {name: «→qa-»login}}]}]}}

- name: 'values: each gets its field''s type, and with no schema the type that it is spelled with or copied from'
  config: |
    kind: Patcher
    values: {GRACE: "45"}
    patches:
    - select: {kind: Pod}
      merge:
        metadata: {labels: {version: 1.10, canary: true}}
        spec: {terminationGracePeriodSeconds: "${GRACE}"}
    - select: {kind: Store}
      merge: {spec: {shards: 3, durable: true, build: "3", tags: "${resource.metadata.labels}"}}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web«→, labels: {version: "1.10", canary: "true"}»}
    spec: {containers: [{name: app, image: app}]«→, terminationGracePeriodSeconds: 45»}
    ---
    apiVersion: example.com/v1
    kind: Store
    metadata: {name: main, labels: {team: shop}}
    «→spec: {shards: 3, durable: true, build: "3", tags: {team: shop}}»

- name: 'values: current and resource are read with a path, whose keys may have dashes and dots'
  config: |
    kind: Patcher
    patches:
    - at: $container
      merge:
        env:
        - {name: DISK, value: "${current.resources.limits.ephemeral-storage}"}
        - {name: OWNER, value: "${resource.metadata.labels.[example.com/team]}/${current.name}"}
        - {name: CENTRE, value: "${resource.metadata.labels.cost-centre:-shared}"}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, labels: {example.com/team: shop}}
    spec:
      containers:
      - name: app
        image: app
        resources: {limits: {ephemeral-storage: 2Gi}}
        «→env: [{name: DISK, value: 2Gi}, {name: OWNER, value: shop/app}, {name: CENTRE, value: shared}]»

- name: 'values: keys are templates too, and two dollars write one'
  config: |
    kind: Patcher
    values: {STAGE: qa}
    patches: [{at: data, merge: {"${STAGE}.sh": 'cd $${HOME}/${STAGE}'}}]
  again: true
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: scripts}«→, data: {qa.sh: 'cd ${HOME}/qa'}»}

- name: 'values: a variable that is not set is an error'
  config: |
    kind: Patcher
    env: [REGION]
    patches: [{at: metadata.labels.region, set: "${REGION}"}]
  error: [REGION]
  input: *pod

- name: 'files: a merge edits the file in a string, and its other lines stay'
  config: |
    kind: Patcher
    patches:
    - at: data.[application.yaml]
      merge: {logging: {level: debug}}
    - merge: {data: {limits.json: {upload: {megabytes: 50}}}}
  again: true
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      application.yaml: |
        # read at start
        server:  {port: 8080}
        logging:
          level: «info→debug»  # or warn
          format: 'json'
      limits.json: |
        {"upload": {"megabytes": «10→50», "types": [ "png" ]}}

- name: 'files: a Secret''s data takes base64, but a file there is decoded'
  config: |
    kind: Patcher
    env: [PASSWORD]
    patches:
    - {at: data.password, set: "${PASSWORD|base64}"}
    - {at: "data.[db.yaml]", merge: {password: "${PASSWORD}"}}
  env: {PASSWORD: swordfish}
  secret: [swordfish, c3dvcmRmaXNo]
  again: true
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: db}
    data:
      password: «b2xk→c3dvcmRmaXNo»
      db.yaml: «dXNlcjogc2hvcApwYXNzd29yZDogb2xkCg==→dXNlcjogc2hvcApwYXNzd29yZDogc3dvcmRmaXNoCg==»

- name: 'expect: counts the places that where leaves, changed or not'
  config: |
    kind: Patcher
    patches: [{at: $container, where: {image: app}, merge: {tty: true}, expect: 2}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: a, image: app, tty: true}
      - {name: b, image: app«→, tty: true»}
      - {name: c, image: proxy}

- name: 'expect: another number of places is an error'
  config: |
    kind: Patcher
    patches: [{at: $container, where: {name: proxy}, remove: true, expect: 1}]
  error: [expect]
  input: *pod

- name: 'a changed name is a rename, and mentions follow'
  config: |
    kind: Patcher
    patches: [{select: {kind: Service}, where: {metadata.name: db}, merge: {metadata: {name: orders}}}]
  again: true
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «db→orders»}, spec: {ports: [{port: 5432}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      # the primary
      url: postgres://«db→orders»:5432/shop

- name: 'images: come after the patches, and one that is set already is silent'
  config: |
    kind: Patcher
    env: [TAG]
    images: ["shop=registry.example.com/shop:${TAG}", "agent:2"]
    patches: [{at: $pod.spec.containers, default: [{name: agent, image: agent}]}]
  env: {TAG: "1.10"}
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: app, image: "«shop:1.9→registry.example.com/shop:1.10»"}
      - {name: docs, image: "shop-docs:1.9"}
      «→- {name: agent, image: "agent:2"}»

- name: 'bad: a merge that makes a container with no image'
  config: |
    kind: Patcher
    patches: [{at: $pod.spec.containers, merge: [{name: ap, tty: true}]}]
  error: [invalid-object, image]
  input: *pod

- name: 'bad: two operations in one entry'
  config: |
    kind: Patcher
    patches: [{at: metadata.labels, merge: {team: shop}, remove: true}]
  error: [patches]
  input: *pod

- name: 'bad: a test that does not exist'
  config: |
    kind: Patcher
    patches: [{at: $container, where: {image: {startsWith: app}}, merge: {tty: true}}]
  error: [startsWith]
  input: *pod

- name: under kustomize, a generated file's hash covers the merge, and an added object is built
  caller: kustomize
  env: {LEVEL: debug}
  files:
    kustomization.yaml: |
      resources: [web.yaml«→, account.yaml»]
      configMapGenerator: [{name: app, files: [app.yaml]}]
      «transformers: [fn.yaml]→»
    app.yaml: |
      level: «info→debug» # or warn
      port: 8080
    account.yaml: |
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
    web.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        containers: [{name: app, image: app}]
        volumes: [{name: config, configMap: {name: app}}]
        «→serviceAccountName: web»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Patcher
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-patch}"}}
      env: [LEVEL]
      patches:
      - {select: {kind: ConfigMap, name: app}, at: "data.[app.yaml]", merge: {level: "${LEVEL}"}}
      - {select: {kind: Pod}, add: {apiVersion: v1, kind: ServiceAccount, metadata: {name: "${resource.metadata.name}"}}}
      - {at: $pod.spec.serviceAccountName, set: "${resource.metadata.name}"}

- name: under kpt, in place and twice, with comments kept and the config left alone
  caller: kpt
  args: [fn, eval, --exec, krm-patch, --fn-config, fn.yaml]
  again: true
  files:
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Patcher
      metadata:
        name: f
      patches:
      - {at: metadata.labels.team, set: shop}
      - {at: $container.args, merge: [--log, json]}
      - {at: $pod.spec.nodeName, remove: true}
    web.yaml: |
      # the storefront
      apiVersion: v1
      kind: Pod
      metadata:
        name: web # short
        «→labels: {team: shop}»
      spec:
        «nodeName: node-1→»
        containers:
        - name: app
          image: app:1 # pinned
          args:
          - --serve # in the foreground
          «→- --log»
          «→- json»

- name: "a Rollout's containers and variables merge by name"
  config: |
    kind: Patcher
    patches:
    - select: {kind: Rollout}
      at: spec.template.spec
      merge:
        containers:
        - name: web
          env: [{name: MODE, value: fast}, {name: REGION, value: eu}]
  again: true
  input: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - name: web
            image: shop:1 # set by the release
            env:
            - {name: MODE, value: «safe→fast»}
            - {name: COLOUR, value: green}«→
            - {name: REGION, value: eu}»
          - {name: proxy, image: "proxy:2"}

- name: "an Ingress gains a path and keeps the one that it has"
  config: |
    kind: Patcher
    patches:
    - select: {kind: Ingress}
      at: spec.rules.[host=shop.example.com].http
      merge:
        paths: [{path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}]
  again: true
  input: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web}
    spec:
      rules:
      - host: shop.example.com
        http:
          paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}«→
          - {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}»
      - host: static.example.com
        http:
          paths:
          - {path: /, pathType: Prefix, backend: {service: {name: static, port: {number: 80}}}}

- name: "an overlay changes, adds and removes keys of the base's file"
  config: |
    kind: Patcher
    patches:
    - select: {kind: ConfigMap, name: app}
      at: data.[application.yaml]
      merge:
        server: {banner: null}
        logging: {level: debug, sink: console}
  again: true
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      application.yaml: |
        server:
          port: 8080 # the probe's too«
          banner: welcome→»
        logging:
          level: «info→debug»
          format: json«→
          sink: console»

- name: "every container is hardened, but for what it sets itself"
  config: |
    kind: Patcher
    patches:
    - at: $container
      default: {securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}
  again: true
  input: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: tidy}
    spec:
      schedule: 0 3 * * *
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              initContainers:
              - name: prepare
                image: prepare:1
                securityContext:
                  allowPrivilegeEscalation: true«→
                  capabilities: {drop: [ALL]}»
              containers:
              - name: tidy
                image: shop:1«→
                securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}»
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {MODE: fast}}

- name: "one element of a custom kind's list is removed by its name"
  config: |
    kind: Patcher
    patches:
    - {select: {kind: PrometheusRule}, at: "spec.groups.[name=proxy]", remove: true}
  again: true
  input: |
    apiVersion: monitoring.coreos.com/v1
    kind: PrometheusRule
    metadata: {name: cluster}
    spec:
      groups:«
      - name: proxy
        rules: [{alert: ProxyGone, expr: absent(proxy_up)}]→»
      - name: proxy-latency # stays
        rules: [{alert: ProxySlow, expr: proxy_seconds > 1}]

- name: "everything but the CRDs is removed"
  config: |
    kind: Patcher
    patches:
    - {reject: {kind: CustomResourceDefinition}, remove: true}
  again: true
  contains: {kind: CustomResourceDefinition, metadata: {name: carts.example.com}}
  lacks: [ServiceAccount, Pod]
  input: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: operator}}
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: carts.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Cart, plural: carts}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: operator}, spec: {serviceAccountName: operator, containers: [{name: operator, image: "operator:1"}]}}

- name: "a variable's valueFrom takes the place of its value"
  config: |
    kind: Patcher
    patches:
    - at: $container
      merge:
        env: [{name: STORE_PASSWORD, valueFrom: {secretKeyRef: {name: store, key: password}}}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - name: web
        image: shop:1
        env:
        - name: STORE_PASSWORD
          «value: change-me→valueFrom: {secretKeyRef: {name: store, key: password}}»
        - {name: MODE, value: fast}


- name: 'remove: an element takes the comment above it along, and leaves the others'
  config: |
    kind: Patcher
    patches:
    - {at: spec.items.*, where: {name: {matches: a|c|e}}, remove: true}
    - {at: spec.only.0, remove: true}
    - {select: {name: gone}, remove: true}
  exact: true
  input: |
    # the top of the file
    kind: Site
    spec:
      items: # of the list
      «# about a
      - name: a # also about a
      →»# about b
      - name: b«
      # about c,
      # in two lines
      - name: c→»
      - name: d
      # - name: disabled«
      - name: e→»
      only:«
      # the one
      - x→ []»
    «---
    # Source: gone.yaml
    kind: Site
    metadata: {name: gone}
    →»---
    # Source: stays.yaml
    kind: Site
    metadata: {name: stays}

- name: 'remove: a key that a pod requires'
  config: |
    kind: Patcher
    patches: [{select: {kind: ConfigMap}, at: data.mode, remove: true}]
  error: ["[missing-key]", Pod/web]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {mode: a, size: b}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec: {containers: [{name: a, image: a, env: [{name: MODE, valueFrom: {configMapKeyRef: {name: app, key: mode}}}]}]}

- name: 'remove: a later entry may remove the reference too'
  config: |
    kind: Patcher
    patches:
    - {select: {kind: ConfigMap}, remove: true}
    - {at: $container.envFrom, remove: true}
  again: true
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: a«, envFrom: [{configMapRef: {name: app}}]→»}]}}
    «---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}}→»

- name: "remove: under kpt, the annotations go and each object stays in its file"
  caller: kpt
  args: [fn, eval, --exec, krm-patch, --, patches.0.at=metadata.annotations, patches.0.remove=true]
  files:
    net/app.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: app«
        annotations:
          note: old→»

- name: "places: a policy's pattern is no pod, and an operator's own spec is no template"
  config: |
    kind: Patcher
    patches:
    - {at: $pod.metadata.labels.team, set: shop, optional: true}
    - {at: $container.tty, set: true}
  input: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: tags}
    spec: {rules: [{name: a, validate: {pattern: {spec: {containers: [{image: "!*:latest"}, {name: "*"}]}}}}]}
    ---
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: {name: main}
    spec: {containers: [{name: sidecar«→, tty: true»}]}

- name: "bad: a field that a custom kind's container cannot have"
  config: |
    kind: Patcher
    patches: [{at: $container, merge: {tyy: true}}]
  error: ["[invalid-object]", spec.containers.0.tyy]
  input: |
    {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: main}, spec: {containers: [{name: sidecar}]}}

- name: 'bad: a container that no pod has'
  config: |
    kind: Patcher
    patches: [{at: "$pod.spec.containers.[name=ap]", merge: {tty: true}}]
  error: ["[matches-nothing]", patches.0, ap]
  input: *pod

- name: 'bad: a map merged into a number'
  config: |
    kind: Patcher
    patches: [{merge: {spec: {size: {min: 1}}}}]
  error: [patches.0, spec.size, a map cannot be merged]
  input: |
    {kind: Site, spec: {size: 3}}

- name: 'bad: a file that does not parse'
  config: |
    kind: Patcher
    patches: [{at: "data.[a.json]", merge: {b: 1}}]
  error: [patches.0, "data.[a.json]", broken]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {a.json: '{"a": '}}

- name: 'bad: under kustomize, a number that is to be text'
  caller: kustomize
  error: [quote it, metadata.labels.version]
  files:
    kustomization.yaml: "{resources: [r.yaml], transformers: [fn.yaml]}"
    r.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}"
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Patcher
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-patch}"}}
      patches: [{at: metadata.labels.version, set: 1.10}]

- name: 'files: a new one has the format of its name, and a properties file has flat keys'
  config: |
    kind: Patcher
    patches:
    - merge:
        data:
          a.json: {db: {port: 1}}
          b.properties: {db: {port: 2}}
          c.toml: {db: {port: 3}}
    - {at: "data.[d.yaml].db.port", set: 4}
  again: true
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      b.properties: |
        db.port=«1→2»
      c.toml: |
        [db]
        port = «1→3» # the primary
      «→a.json: "{\"db\":{\"port\":1}}\n"»
      «→d.yaml: "db:\n  port: 4\n"»

- name: 'where: a variable is text in a test, and a path may enter a file'
  config: |
    kind: Patcher
    values: {LEVEL: a.b}
    patches: [{where: {"data.[app.yaml].level": {matches: "${LEVEL}"}}, merge: {data: {hit: "yes"}}}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {app.yaml: "level: a.b"«→, hit: "yes"»}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {app.yaml: "level: axb"}}

- name: 'other functions: a source takes where'
  config: |
    kind: Interpolator
    sources: {FRONT: {kind: Service, where: {spec.type: LoadBalancer}}}
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 1}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, ports: [{port: 1}]}}
    ---
    {kind: Site, front: "«${FRONT}→web»"}

- name: 'images: a variable or an argument that is the image, but no address that looks like it'
  config: |
    kind: Patcher
    images: ["redis:8", "example.com/job:2"]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, annotations: {built-from: "example.com/job:1"}}
    spec:
      containers:
      - name: a
        image: redis:«7→8»
        args: ["--job=example.com/job:«1→2»", "--cache=redis:6379"]
        env:
        - {name: CACHE, value: "redis:6379"}
        - {name: CACHE_IMAGE, value: "redis:«6→8»"}
        - {name: NOTE, value: "run example.com/job:1"}

- name: 'images: in the spellings of operators, charts, Flux and Argo CD'
  config: |
    kind: Patcher
    images: ["example.com/shop:2", "docker.io/bitnami/redis=mirror.example.com/redis:8"]
  again: true
  input: |
    {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: a}, spec: {imageName: "example.com/shop:«1→2»"}}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: a}
    spec:
      values:
        image: {repository: example.com/shop«→, tag: "2"»}
        worker: {image: example.com/shop, imageTag: "«1→2»"}
        controller: {image: {registry: example.com, image: shop, tag: "«1→2»", digest: "«sha256:00→»"}}
        redis: {image: {registry: «docker.io→mirror.example.com», repository: «bitnami/redis→redis», tag: "«7→8»"}}
        other: {image: {repository: example.com/shop-docs, tag: "1"}}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: a}
    spec: {images: [{name: app, newName: example.com/shop, «digest: "sha256:00"→newTag: "2"»}]}
    ---
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: a}
    spec:
      sources:
      - kustomize: {images: ["app=example.com/shop:«1→2»"]}
      - helm:
          values: |
            image:
              repository: example.com/shop
              tag: "«1→2»" # from CI

- name: 'images: a name that nothing has'
  config: |
    kind: Patcher
    images: ["ap:2"]
  error: ["[matches-nothing]", images.0, did you mean app]
  input: *pod

- name: as a step of a pipeline, it sees what the step before wrote
  config: |
    kind: Pipeline
    steps:
    - {kind: Prefixer, prefix: qa-, names: true}
    - {kind: Patcher, patches: [{at: metadata.labels.name, set: "${resource.metadata.name}"}]}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «app→qa-app, labels: {name: qa-app}»}}
