# krm-check: what an API server would refuse, and what is wrong with an app's wiring.
- name: an input with no resources is an error
  config: |
    kind: Check
  error: [no resources to check]
  input: ""
- name: a misspelt key and a misindented one, in one run
  config: |
    kind: Check
  error: ["[invalid-object]", readinesProbe, volumeMounts]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: a}}, spec: {containers: [{name: a, image: shop, readinesProbe: {tcpSocket: {port: 80}}}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: b, labels: {app: b}}, spec: {resources: {limits: {cpu: 1}}, volumeMounts: [], containers: [{name: a, image: shop}]}}
- name: each wrong type and enum of one object is told
  config: |
    kind: Check
  error: ["[invalid-object]", imagePullPolicy, env.0.value]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, imagePullPolicy: always, env: [{name: PORT, value: 8080}]}]}}
- name: a required field that the schema does not call required
  config: |
    kind: Check
  error: ["[invalid-object]", Pod/web, image, Service/db]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 1}, {port: 2}]}}
- name: two fields that exclude each other
  config: |
    kind: Check
  error: ["[invalid-object]", valueFrom]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}
- name: a name, a label, a port and a host that are not well formed
  config: |
    kind: Check
  error: ["[invalid-object]", My_App, branch, Service/web, Ingress/web]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: My_App}}
    ---
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: ci, labels: {branch: feature/login}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80800}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{host: "https://shop.example.com"}]}}
- name: an image whose tag came out empty
  config: |
    kind: Check
  error: ["[invalid-object]", image]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: "shop:"}]}}
- name: a quantity, a count and a data key that the server refuses
  config: |
    kind: Check
  error: ["[invalid-object]", limits.memory, replicas, ConfigMap/app]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: -1
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop, resources: {limits: {memory: 512MB}}}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {conf/app.ini: a}}
- name: a selector that misses its own template
  config: |
    kind: Check
  error: ["[invalid-object]", Deployment/web]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: a, image: shop}]}}
- name: a mount with no volume, and two containers of one name
  config: |
    kind: Check
  error: ["[invalid-object]", cache, Pod/twice]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {volumes: [{name: tmp, emptyDir: {}}], containers: [{name: a, image: shop, volumeMounts: [{name: cache, mountPath: /cache}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: twice, labels: {app: twice}}, spec: {initContainers: [{name: a, image: shop}], containers: [{name: a, image: shop}]}}
- name: two sources of a projected volume write one file
  config: |
    kind: Check
  error: ["[invalid-object]", sources.1.configMap.items.0, the same path]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: a, image: shop}]
      volumes:
      - name: all
        projected:
          sources:
          - secret: {name: a, optional: true, items: [{key: a, path: app.json}]}
          - configMap: {name: b, optional: true, items: [{key: b, path: app.json}]}
- name: a CRD of the input judges its objects
  config: |
    kind: Check
  error: ["[invalid-object]", sise, spec.mode]
  input: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: queues.example.test}
    spec:
      group: example.test
      scope: Namespaced
      names: {kind: Queue, plural: queues}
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
                properties: {size: {type: integer}, mode: {type: string, enum: [fifo, lifo]}}
    ---
    {apiVersion: example.test/v1, kind: Queue, metadata: {name: q}, spec: {sise: 3, mode: FIFO}}
- name: an apiVersion that Kubernetes has removed, and one that it never had
  config: |
    kind: Check
  error: ["[invalid-object]", PodDisruptionBudget/web, Deployment/web]
  input: |
    apiVersion: app/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}
- name: a schedule with seconds
  config: |
    kind: Check
  error: ["[invalid-object]", schedule]
  input: |
    {apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: {schedule: "0 0 3 * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}}}}
- name: a request above its limit, and a minimum above its maximum
  config: |
    kind: Check
  error: ["[invalid-object]", memory, HorizontalPodAutoscaler/web]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop, resources: {requests: {memory: 1Gi}, limits: {memory: 1000M}}}]}}
    ---
    {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {minReplicas: 4, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
- name: a probe's port name that its container lacks
  config: |
    kind: Check
  error: ["[invalid-object]", readinessProbe]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, ports: [{name: http, containerPort: 80}], readinessProbe: {httpGet: {port: web}}}]}}
- name: an invalid object's wiring is checked too
  config: |
    kind: Check
  error: ["[invalid-object]", "[missing-key]"]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {MODE: a}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, imagePullPolicy: never, env: [{name: M, valueFrom: {configMapKeyRef: {name: app, key: MOOD}}}]}]}}
# What is not invalid.
- name: Helm's nulls and empty values
  config: |
    kind: Check
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, annotations: null, labels: {tier: ""}, creationTimestamp: null}
    spec:
      nodeSelector:
      priorityClassName: ""
      imagePullSecrets: []
      containers:
      - name: a
        image: shop
        imagePullPolicy: ""
        resources:
        env: [{name: A, value: null}, {name: B, value: "", valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
    status: {}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: null}
- name: what looks wrong and is not
  config: |
    kind: Check
  input: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{name: a, image: shop, volumeMounts: [{name: data, mountPath: /d}], resources: {requests: {cpu: 0.5}, limits: {cpu: 500m}}, env: [{name: log.level, value: a}], livenessProbe: {httpGet: {port: 9, httpHeaders: [{name: Accept}]}}}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {clusterIP: None, selector: {app: db}}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: "shop:View_all"}, roleRef: {kind: ClusterRole, name: view}}
    ---
    {apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: {schedule: "@hourly", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}}}}
- name: a field that may be newer than the schema is only a warning
  config: |
    kind: Check
  warn: ["[unknown-field]", bindMountOptions]
  secret: ["[invalid-object]"]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {volumes: [{name: tmp, emptyDir: {mode: 448}}], containers: [{name: a, image: shop, volumeMounts: [{name: tmp, mountPath: /tmp, bindMountOptions: [noexec]}]}]}}
- name: what is not applied as it stands is not judged
  config: |
    kind: Check
  input: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: patch, annotations: {config.kubernetes.io/local-config: "true"}}, spec: {replicas: 3}}
    ---
    {apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, resources: [a.yaml]}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: login}, data: {a: "ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]"}, sops: {mac: x}}
    ---
    {apiVersion: example.test/v1, kind: Queue, metadata: {name: q}, spec: {any: thing}}
# Placeholders.
- name: a placeholder with no braces
  config: |
    kind: Check
  error: ["[placeholder]", "$REG"]
  secret: ["[invalid-object]"]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: $REG/app}]}}
- name: a placeholder that the server would refuse is a placeholder
  config: |
    kind: Check
  error: ["[placeholder]", REPLICAS]
  secret: ["[invalid-object]"]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: ${REPLICAS}
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
- name: placeholders that a later step fills are accepted as one
  config: |
    kind: Check
    accept: [placeholder]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: ${REPLICAS}
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: "$REG/shop:${TAG}", resources: {limits: {memory: "${MEMORY}"}}}]}}
# Conflicts.
- name: two routes of one class with the same host and path
  config: |
    kind: Check
  error: ["[conflict]", Ingress/old, Ingress/new]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: old}
    spec: {ingressClassName: nginx, rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: new}
    spec: {ingressClassName: nginx, rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
- name: another path, another class and a canary are no conflict
  config: |
    kind: Check
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web}
    spec: {ingressClassName: nginx, rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: api}
    spec: {ingressClassName: nginx, rules: [{host: shop.example.com, http: {paths: [{path: /api, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: inside}
    spec: {ingressClassName: internal, rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: canary, annotations: {nginx.ingress.kubernetes.io/canary: "true"}}
    spec: {ingressClassName: nginx, rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
- name: two autoscalers for one workload
  config: |
    kind: Check
  error: ["[conflict]", HorizontalPodAutoscaler/cpu, HorizontalPodAutoscaler/memory]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: cpu}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
    ---
    {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: memory}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
- name: two budgets for the same pods
  config: |
    kind: Check
  error: ["[conflict]", PodDisruptionBudget/web, PodDisruptionBudget/front]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web, tier: front}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}
    ---
    {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: front}, spec: {maxUnavailable: 1, selector: {matchLabels: {tier: front}}}}
- name: one variable twice in a container
  config: |
    kind: Check
  warn: ["[duplicate]", PORT]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: PORT, value: "80"}, {name: PORT, value: "81"}]}]}}
# What is absent.
- name: with no Secret in the input, one message has them all
  config: |
    kind: Check
  warn: ["[missing-object]", login, mail]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, envFrom: [{secretRef: {name: login}}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: job, labels: {app: job}}, spec: {containers: [{name: a, image: shop, envFrom: [{secretRef: {name: login}}, {secretRef: {name: mail}}]}]}}
- name: a near miss of an object that is there is an error
  config: |
    kind: Check
  error: ["[missing-object]", setings, settings]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, envFrom: [{configMapRef: {name: setings}}]}]}}
- name: a longer name or another number is no near miss
  config: |
    kind: Check
  warn: ["[missing-object]", Secret/db, Secret/shard-2]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: db-tls}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: shard-1}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, envFrom: [{secretRef: {name: db}}, {secretRef: {name: shard-2}}]}]}}
- name: a monitor's port that its Service lacks
  config: |
    kind: Check
  error: ["[missing-port]", ServiceMonitor/m, metrics]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, labels: {app: web}}, spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: m}, spec: {selector: {matchLabels: {app: web}}, endpoints: [{port: metrics}]}}
- name: an address's port that its Service lacks
  config: |
    kind: Check
  error: ["[missing-port]", Pod/web]
  secret: [hunter2]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {selector: {app: db}, ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: URL, value: "postgres://shop:hunter2@db:5433/shop"}]}]}}
- name: a Service's port that leads nowhere and that nothing uses is a warning
  config: |
    kind: Check
  warn: ["[missing-port]", rpc]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, ports: [{name: http, containerPort: 80}]}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: http}, {name: rpc, port: 81, targetPort: rpc}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web}
    spec: {ingressClassName: nginx, rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
- name: the same port is an error once a route uses it
  config: |
    kind: Check
  error: ["[missing-port]", rpc]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, ports: [{name: http, containerPort: 80}]}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: http}, {name: rpc, port: 81, targetPort: rpc}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web}
    spec: {ingressClassName: nginx, rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 81}}}}]}}]}
- name: a mesh route to a subset that no rule defines
  config: |
    kind: Check
  error: ["[missing-subset]", v3]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web, version: v1}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: web}, spec: {host: web, subsets: [{name: v1, labels: {version: v1}}, {name: v2, labels: {version: v2}}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: web}, spec: {hosts: [web], http: [{route: [{destination: {host: web, subset: v3}}]}]}}
- name: a subset with no pods is fine while it gets no requests
  config: |
    kind: Check
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web, version: v1}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: web}, spec: {host: web, subsets: [{name: v1, labels: {version: v1}}, {name: v2, labels: {version: v2}}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: web}, spec: {hosts: [web], http: [{route: [{destination: {host: web, subset: v1}, weight: 100}, {destination: {host: web, subset: v2}, weight: 0}]}]}}
- name: a route whose host its Gateway does not serve
  config: |
    kind: Check
  error: ["[detached-route]", HTTPRoute/web]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}, spec: {gatewayClassName: envoy, listeners: [{name: http, port: 80, protocol: HTTP, hostname: "*.example.com"}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web}, spec: {parentRefs: [{name: edge}], hostnames: [shop.example.org], rules: [{backendRefs: [{name: web, port: 80}]}]}}
- name: an address that no Service has
  config: |
    kind: Check
  warn: ["[dead-address]", carts]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: cart, labels: {app: cart}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: cart}, spec: {selector: {app: cart}, ports: [{port: 80}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: CART_URL, value: "http://carts:80/items"}]}]}}
- name: addresses that lead somewhere, or that the input cannot speak for
  config: |
    kind: Check
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {clusterIP: None, selector: {app: db}, ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: mail}, spec: {type: ExternalName, externalName: smtp.example.com}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: DB_ADDR, value: "db:7000"}, {name: MAIL_ADDR, value: "mail:25"}, {name: TRACES_URL, value: "http://tempo.monitoring.svc:4317"}, {name: API_URL, value: "https://kubernetes.default.svc"}, {name: SELF_URL, value: "http://localhost:81"}, {name: PAY_URL, value: "https://pay.example.com"}]}]}}
# Policies and selectors.
- name: a call that a policy forbids, after one that it allows
  config: |
    kind: Check
  warn: ["[blocked-call]", NetworkPolicy/api]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: api}, ports: [{port: 80, targetPort: 8080}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: api-admin}, spec: {selector: {app: api}, ports: [{port: 81, targetPort: 9090}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: API, value: "http://api:80"}, {name: ADMIN, value: "http://api-admin:81"}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: api, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: api}, spec: {podSelector: {matchLabels: {app: api}}, ingress: [{ports: [{port: 8080}]}]}}
- name: a call that a policy forbids, before one that it allows
  config: |
    kind: Check
  warn: ["[blocked-call]", NetworkPolicy/api]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: api-admin}, spec: {selector: {app: api}, ports: [{port: 81, targetPort: 9090}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: api}, ports: [{port: 80, targetPort: 8080}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: API, value: "http://api:80"}, {name: ADMIN, value: "http://api-admin:81"}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: api, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: api}, spec: {podSelector: {matchLabels: {app: api}}, ingress: [{ports: [{port: 8080}]}]}}
- name: a preview's blocked call is found after an allowed one to the same pods
  config: |
    kind: Preview
    name: pr-7
    only: [{kind: Pod, name: web}]
  error: ["[broken-edge]", NetworkPolicy/api]
  input: |
    {apiVersion: v1, kind: Service, metadata: {namespace: shop, name: api}, spec: {selector: {app: api}, ports: [{port: 80, targetPort: 8080}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {namespace: shop, name: api-admin}, spec: {selector: {app: api}, ports: [{port: 81, targetPort: 9090}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: API, value: "http://api:80"}, {name: ADMIN, value: "http://api-admin:81"}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: api, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {namespace: shop, name: api}, spec: {podSelector: {matchLabels: {app: api}}, ingress: [{ports: [{port: 8080}]}, {from: [{podSelector: {}}]}]}}
- name: one policy that allows a call is enough
  config: |
    kind: Check
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, env: [{name: API, value: "http://api:80"}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: api, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: api}, ports: [{port: 80, targetPort: 8080}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny}, spec: {podSelector: {}}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: api}, spec: {podSelector: {matchLabels: {app: api}}, ingress: [{from: [{podSelector: {matchLabels: {app: web}}}, {podSelector: {matchLabels: {app: elsewhere}}}], ports: [{port: 8080}]}]}}
- name: a policy's, a mesh rule's and a spread constraint's selector that pick nothing
  config: |
    kind: Check
  warn: ["[selects-nothing]", topologySpreadConstraints, NetworkPolicy/web, AuthorizationPolicy/web]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: shop}}}], containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: web}, spec: {podSelector: {matchLabels: {app: wbe}}}}
    ---
    {apiVersion: security.istio.io/v1, kind: AuthorizationPolicy, metadata: {name: web}, spec: {selector: {matchLabels: {app: wbe}}}}
- name: against finds the original's host in upper case and escaped for a regex
  config: |
    kind: Check
    against: production.yaml
  files:
    production.yaml: |
      {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web, namespace: shop}, spec: {rules: [{host: shop.example.com}]}}
  error: ["[reaches-original]", ConfigMap/upper, ConfigMap/regex]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: upper, namespace: qa}, data: {URL: "https://SHOP.Example.com/"}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: regex, namespace: qa}, data: {ORIGINS: '^https://shop\.example\.com$'}}

- name: "a selector that does not pick its own pods"
  config: |
    kind: Check
  error: ["[invalid-object]", Deployment/web]
  input: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: shop}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "shop:1"}]}}}}

- name: "a mount with no volume, though a claim template is one"
  config: |
    kind: Check
  error: ["[invalid-object]", Pod/web]
  secret: [StatefulSet/db]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {volumes: [{name: cache, emptyDir: {}}], containers: [{name: web, image: "shop:1", volumeMounts: [{name: cahce, mountPath: /cache}]}]}}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: db, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]}
      volumeClaimTemplates:
      - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}

- name: "a label's value that the API server refuses"
  config: |
    kind: Check
  error: ["[invalid-object]", ConfigMap/app]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app, labels: {branch: feature/cart}}, data: {MODE: fast}}

- name: "a monitor names a port that its Service lacks"
  config: |
    kind: Check
  error: ["[missing-port]", ServiceMonitor/web]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: web, image: "shop:1", ports: [{containerPort: 9090}]}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, labels: {app: web}}, spec: {selector: {app: web}, ports: [{name: stats, port: 9090}]}}
    ---
    {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, endpoints: [{port: http-stats}]}}

- name: a version that may be newer is a warning, and a removed kind is an error
  config: &check |
    kind: Check
  error: ["warning: Deployment/web: apiVersion:", "[unknown-field]", "error: PodSecurityPolicy/strict: apiVersion:"]
  input: |
    apiVersion: apps/v2
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: strict}}

- name: a field of another securityContext is told where it belongs
  config: *check
  error: ["securityContext.fsGroup: the schema has no such field here; it belongs in another `securityContext`"]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: shop, securityContext: {fsGroup: 1}}]}}

- name: a selector, ports, rules and hosts of the wrong type are findings
  config: *check
  error: ["Service/a: spec.selector: must be a map", "Service/a: spec.ports: must be a list", "NetworkPolicy/a: spec.podSelector: must be a map", "Ingress/a: spec.rules: must be a list"]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: app=a, ports: 80}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {podSelector: [a], ingress: [{from: all}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: {host: [a]}}}

- name: a placeholder in a Secret is not quoted
  config: *check
  error: ["Secret/login: data.password: a placeholder here has not been filled in [placeholder]"]
  secret: [HUNTER]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: login}, data: {password: a$HUNTER2}}

- name: crds judge the input's custom objects
  config: |
    kind: Check
    crds: [crd.yaml]
  files:
    crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: queues.example.test}
      spec:
        group: example.test
        scope: Namespaced
        names: {kind: Queue, plural: queues}
        versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}]
  error: ["Queue/q: spec.size: must be an integer"]
  input: |
    {apiVersion: example.test/v1, kind: Queue, metadata: {name: q}, spec: {size: large}}

- name: accept may name the absent object, or one of its users
  config: |
    kind: Check
    accept: [{code: missing-object, kind: Secret, name: login}, {code: missing-object, kind: Pod, name: job}]
  warn: ["Pod/web: spec.containers.0.envFrom.1.secretRef.name: Secret/mail is not in the input, and nothing there makes it ["]
  secret: [login, Pod/job, unused-accept]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: shop, envFrom: [{secretRef: {name: login}}, {secretRef: {name: mail}}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: job}, spec: {containers: [{name: a, image: shop, envFrom: [{secretRef: {name: mail}}]}]}}

- name: a letter that stands alone, and a Secret that spreads to other namespaces, are no near miss
  config: *check
  warn: [Secret/shard-b, Secret/regcred]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: shard-a, namespace: shop}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: regcred, namespace: infra, annotations: {replicator.v1.mittwald.de/replicate-to: shop}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec: {imagePullSecrets: [{name: regcred}], containers: [{name: a, image: shop, envFrom: [{secretRef: {name: shard-b}}]}]}

- name: routes of the Gateway API, of a mesh and of Traefik that take the same requests
  config: *check
  error: ["HTTPRoute/b: spec.rules.0.matches.0: HTTPRoute/a takes", "VirtualService/b: VirtualService/a takes", "IngressRoute/b: spec.routes.0: IngressRoute/a takes"]
  input: |
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: a}, spec: {parentRefs: [{name: edge, namespace: infra}], hostnames: [shop.example.com], rules: [{}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: b}, spec: {parentRefs: [{name: edge, namespace: infra}], hostnames: [shop.example.com], rules: [{matches: [{path: {type: PathPrefix, value: /}}]}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: a, namespace: default}, spec: {hosts: [cart.other.svc], http: [{}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: b}, spec: {hosts: [cart.other.svc.cluster.local], gateways: [mesh], http: [{}]}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: IngressRoute, metadata: {name: a}, spec: {entryPoints: [web], routes: [{match: Host(`a.example.com`)}]}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: IngressRoute, metadata: {name: b}, spec: {entryPoints: [web], routes: [{match: Host(`a.example.com`), kind: Rule}]}}

- name: another listener, a header, another entry point and an exact path are no conflict
  config: *check
  input: |
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: a}, spec: {parentRefs: [{name: edge, namespace: infra, sectionName: http}], rules: [{}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: b}, spec: {parentRefs: [{name: edge, namespace: infra, sectionName: https}], rules: [{}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: c}, spec: {parentRefs: [{name: edge, namespace: infra, sectionName: https}], rules: [{matches: [{headers: [{name: beta, value: "1"}]}]}]}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: IngressRoute, metadata: {name: a}, spec: {entryPoints: [web], routes: [{match: Host(`a.example.com`)}]}}
    ---
    {apiVersion: traefik.io/v1alpha1, kind: IngressRoute, metadata: {name: b}, spec: {entryPoints: [websecure], routes: [{match: Host(`a.example.com`)}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{host: b.example.com, http: {paths: [{path: /, pathType: Prefix, backend: &web {service: {name: web, port: {number: 80}}}}]}}, {http: {paths: [{path: /, pathType: Prefix, backend: *web}]}}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: b}, spec: {rules: [{host: b.example.com, http: {paths: [{path: /, pathType: Exact, backend: &web {service: {name: web, port: {number: 80}}}}]}}, {http: {paths: [{path: /, pathType: Prefix, backend: *web}]}}]}}

- name: two Sidecars for one namespace conflict, and a selector overrides a default
  config: *check
  error: ["Sidecar/b: metadata.name: Sidecar/a is for the same pods"]
  secret: [Sidecar/web]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Sidecar, metadata: {name: b}, spec: {}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Sidecar, metadata: {name: a}, spec: {}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Sidecar, metadata: {name: web}, spec: {workloadSelector: {labels: {app: web}}}}

- name: a subset with no pods, a mesh route that its Gateway does not serve, and a listener that is not there
  config: *check
  error: ["the subset v2 of DestinationRule/web picks none of the pods", "Gateway/mesh-edge serves none of this route's hosts", "Gateway/edge has no such listener"]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web, version: v1}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: web}, spec: {host: web.default.svc.cluster.local, subsets: [{name: v2, labels: {version: v2}}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: mesh-edge}, spec: {servers: [{hosts: ["*/shop.example.com"]}]}}
    ---
    {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: web}, spec: {gateways: [mesh-edge], hosts: [www.example.com], http: [{route: [{destination: {host: web, subset: v2}}]}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}, spec: {listeners: [{name: http, port: 80}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web}, spec: {parentRefs: [{name: edge, sectionName: https}]}}

- name: a shared file of addresses is blocked only if none of its readers may call, and NotIn leaves pods out
  config: *check
  warn: ["ConfigMap/urls: data.DB: NetworkPolicy/all-but-cache keeps Pod/a from calling Pod/db"]
  secret: [data.API, data.CACHE]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: urls}, data: {API: "http://api:80", DB: "db:5432", CACHE: "cache:6379"}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: a}}, spec: {containers: [{name: a, image: shop, envFrom: [{configMapRef: {name: urls}}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: b, labels: {app: b}}, spec: {containers: [{name: a, image: shop, envFrom: [{configMapRef: {name: urls}}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: api, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: cache, labels: {app: cache}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: api}, ports: [{port: 80}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {selector: {app: db}, ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: cache}, spec: {selector: {app: cache}, ports: [{port: 6379}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: all-but-cache}, spec: {podSelector: {matchExpressions: [{key: app, operator: NotIn, values: [cache]}]}}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: api}, spec: {podSelector: {matchLabels: {app: api}}, ingress: [{from: [{podSelector: {matchLabels: {app: b}}}]}]}}

- name: among many like pods behind one Service, the one that a policy shuts off is found
  config: *check
  warn: ["NetworkPolicy/closed keeps Pod/web from calling Pod/z"]
  input: &like-pods |
    {apiVersion: v1, kind: Service, metadata: {namespace: shop, name: api}, spec: {selector: {app: api}, ports: [{port: 80}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop, args: ["http://api"]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: a, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: b, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: c, labels: {app: api}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: y1, labels: {app: api, near: only}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: z, labels: {app: api, closed: all}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {namespace: shop, name: closed}, spec: {podSelector: {matchLabels: {closed: all}}}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {namespace: shop, name: near}, spec: {podSelector: {matchLabels: {near: only}}, ingress: [{from: [{podSelector: {}}]}]}}

- name: and so is the one that admits the original and not its copy
  config: |
    kind: Preview
    name: pr-7
    only: [{kind: Pod, name: web}]
  error: ["NetworkPolicy/near would keep the copy from calling Pod/y1", "[broken-edge]"]
  input: *like-pods

- name: a route meets a gateway's host or wildcard, and a wildcard route a host below it
  config: *check
  error: ["HTTPRoute/lost: spec.parentRefs.0.name: Gateway/edge serves none of this route's hosts"]
  secret: [HTTPRoute/exact, HTTPRoute/below, HTTPRoute/above]
  input: |
    {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}, spec: {gatewayClassName: x, listeners: [{name: a, port: 80, protocol: HTTP, hostname: a.shop.example.com}, {name: b, port: 80, protocol: HTTP, hostname: "*.example.org"}]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: exact}, spec: {parentRefs: [{name: edge}], hostnames: [a.shop.example.com]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: below}, spec: {parentRefs: [{name: edge}], hostnames: [x.y.example.org]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: above}, spec: {parentRefs: [{name: edge}], hostnames: ["*.shop.example.com"]}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: lost}, spec: {parentRefs: [{name: edge}], hostnames: [example.org, b.shop.example.com]}}

- name: a host with a placeholder changes only where it is whole, though it is a part of another
  config: |
    kind: Prefixer
    prefix: p-
    hosts: true
  contains: [{kind: ConfigMap, data: {URLS: "https://p-shop.${DOMAIN} https://p-api.shop.${DOMAIN} https://myshop.${DOMAIN}"}}]
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{host: "shop.${DOMAIN}"}, {host: "api.shop.${DOMAIN}"}, {host: "shop.${DOMAIN}"}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: urls}, data: {URLS: "https://shop.${DOMAIN} https://api.shop.${DOMAIN} https://myshop.${DOMAIN}"}}
