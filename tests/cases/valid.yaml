# What is written is valid, and no warning stands for a wrong result. Model-labelled.
- name: create does not make a container with no image
  config: |
    kind: Replacer
    replacements:
    - sourceValue: eu
      targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers.[name=app].env.[name=REGION].value"], options: {create: true}}]
  error: ["[invalid-object]", Deployment/web, image]
  input: &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - name: web
            image: shop:1.4
            ports: [{name: http-metrics, containerPort: 9090}]
            env: [{name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]
            volumeMounts: [{name: cache, mountPath: /cache}]
          - {name: proxy, image: "envoy:1.31"}
          volumes: [{name: cache, emptyDir: {}}]

- name: create does not make a field that the schema lacks
  config: |
    kind: Replacer
    replacements:
    - sourceValue: 1Gi
      targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.resources.limit.memory], options: {create: true}}]
  error: ["[invalid-object]", Deployment/web, resources.limit]
  input: *web

- name: nor one that a CRD lacks
  config: |
    kind: Replacer
    replacements: [{sourceValue: eu, targets: [{select: {kind: Pool}, fieldPaths: [spec.region], options: {create: true}}]}]
  error: ["[invalid-object]", Pool/p, spec.region]
  input: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: pools.example.test}
    spec:
      group: example.test
      scope: Namespaced
      names: {kind: Pool, plural: pools}
      versions:
      - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {zone: {type: string}}}}}}}
    ---
    {apiVersion: example.test/v1, kind: Pool, metadata: {name: p}, spec: {zone: a}}

- name: a value outside an enum
  config: |
    kind: Interpolator
    env: [PULL]
  env: {PULL: always}
  error: ["[invalid-object]", Pod/p, imagePullPolicy]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4", imagePullPolicy: "${PULL}"}]}}

- name: a value beside a valueFrom
  config: |
    kind: Replacer
    replacements:
    - sourceValue: hunter2
      targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers.0.env.[name=DB_PASSWORD].value"], options: {create: true}}]
  error: ["[invalid-object]", Deployment/web, valueFrom]
  input: *web

- name: a label key whose dots are not escaped does not become nested maps
  config: |
    kind: Replacer
    replacements: [{sourceValue: shop, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.app.kubernetes.io/part-of], options: {create: true}}]}]
  error: [Deployment/web, metadata.labels]
  input: *web

- name: a branch with a slash is no label value
  config: &branch |
    kind: Interpolator
    env: [BRANCH]
  env: {BRANCH: feature/cart}
  error: ["[invalid-object]", ConfigMap/c, metadata.labels.branch]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, labels: {branch: "${BRANCH}"}}}

- name: nor an image's tag, under kustomize
  caller: kustomize
  env: {BRANCH: feature/cart}
  error: ["[invalid-object]", Deployment/web, image]
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      images: [{name: shop, newTag: "${BRANCH}"}]
      transformers: [fn.yaml]
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}}
      env: [BRANCH]
    r.yaml: *web

- name: nor a part of an annotation's key
  config: *branch
  env: {BRANCH: feature/cart}
  error: ["[invalid-object]", ConfigMap/c, metadata.annotations]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {"example.com/${BRANCH}": built}}}

- name: a stand-in that was no host excuses no other malformed host
  config: |
    kind: Replacer
    env: [BRANCH]
    replacements: [{template: "${BRANCH}.example.com", targets: [{select: {kind: Ingress}, fieldPaths: [spec.rules.0.host]}]}]
  env: {BRANCH: new_cart}
  error: ["[invalid-object]", Ingress/shop, spec.rules.0.host]
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: SET_BY_CI}]}}

- name: a fieldSpec does not put its prefix before a wildcard host
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: Ingress, path: spec/rules/host}]
  error: ["[invalid-object]", Ingress/shop, spec.rules.0.host]
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: "*.example.com"}]}}

- name: a prefix takes a Certificate's commonName past 64 bytes
  config: |
    kind: Prefixer
    prefix: pr-1234-
    hosts: true
  error: ["[invalid-object]", Certificate/web, commonName]
  input: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: web}
    spec:
      secretName: web-tls
      issuerRef: {kind: ClusterIssuer, name: acme}
      commonName: storefront-checkout.eu-central.customers.platform.example.com
      dnsNames: [storefront-checkout.eu-central.customers.platform.example.com]

- name: a port's name past 15 characters
  config: |
    kind: Prefixer
    prefix: staging-
    fieldSpecs: [{kind: Deployment, path: spec/template/spec/containers/ports/name}]
  error: ["[invalid-object]", Deployment/web, ports]
  input: *web

- name: a wildcard fieldSpec parts a template from its selector
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: Deployment, path: spec/template/metadata/labels/*}]
  error: ["[invalid-object]", Deployment/web, selector]
  input: *web

- name: a mount loses its volume
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: Deployment, path: spec/template/spec/volumes/name}]
  error: ["[invalid-object]", Deployment/web, volumeMounts]
  input: *web

- name: two containers get one name
  config: |
    kind: Replacer
    replacements: [{sourceValue: main, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.*.name]}]}]
  error: ["[invalid-object]", Deployment/web, containers]
  input: *web

- name: a fieldSpec does not lead a reference away from an object that keeps its name
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{path: metadata/name}, {kind: Ingress, path: spec/tls/secretName}]
  error: ["[missing-object]", spec.tls.0.secretName]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: wildcard-tls, annotations: {fn.krmkit.dev/skip: "true"}}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: shop.example.com}], tls: [{secretName: wildcard-tls}]}}

- name: 'no refusal: a fault that the input had, and a value that still holds a placeholder'
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: Ingress, path: spec/rules/host}, {kind: Pod, path: spec/hostname}]
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: "«→qa-»shop.${DOMAIN}"}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostname: «→qa-»p, futureField: true, containers: [{name: app}]}}

- name: 'no refusal: unusual values that are well formed, and a mount of a claim template'
  config: |
    kind: Interpolator
    values:
      IMAGE: localhost:5000/team_a/shop:V1.4_rc@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
      RELEASE: V1.4_rc
      VOLUME: data
      DOMAIN: example.com
  input: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, labels: {release: "«${RELEASE}→V1.4_rc»"}}
    spec:
      selector: {matchExpressions: [{key: app, operator: Exists}]}
      template:
        metadata: {labels: {app: "«${RELEASE}→V1.4_rc»"}}
        spec:
          containers:
          - name: db
            image: «${IMAGE}→localhost:5000/team_a/shop:V1.4_rc@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08»
            volumeMounts: [{name: "«${VOLUME}→data»", mountPath: /data}]
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: "*.«${DOMAIN}→example.com»"}]}}

- name: a pipeline is judged at its end
  config: |
    kind: Pipeline
    steps:
    - kind: Replacer
      replacements: [{sourceValue: /srv, targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.[name=side].workingDir"], options: {create: true}}]}]
    - kind: Replacer
      replacements: [{sourceValue: "side:2", targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.[name=side].image"], options: {create: true}}]}]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4"}«→, {name: side, workingDir: /srv, image: "side:2"}»]}}

- name: accept leaves an object for a later layer to complete
  config: |
    kind: Replacer
    accept: [{code: invalid-object, kind: Pod, name: p}]
    replacements: [{sourceValue: /srv, targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.[name=side].workingDir"], options: {create: true}}]}]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4"}«→, {name: side, workingDir: /srv}»]}}

# 2.2 A warning never means that the output may be wrong. rename.yaml, wiring.yaml, edits.yaml and dialects.yaml have the other codes.
- name: a shell form on an empty variable
  config: *branch
  env: {BRANCH: ""}
  error: ["[empty-variable]", BRANCH]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {bucket: "uploads-${BRANCH##*/}"}}

- name: create with the last element does not replace it
  config: |
    kind: Replacer
    replacements: [{sourceValue: --debug, targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.args.-], options: {create: true}}]}]
  error: ["[last-element]", Pod/p]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4", args: [serve]}]}}

- name: kustomize's own kind of replacement keeps kustomize's result, and warns
  config: |
    kind: ReplacementTransformer
    replacements:
    - {sourceValue: always, targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.imagePullPolicy]}]}
    - {sourceValue: x, targets: [{select: {kind: Pod, name: absent}, fieldPaths: [spec.hostname]}]}
  warn: ["[invalid-object]", "[matches-nothing]"]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4", imagePullPolicy: «Never→always»}]}}

- name: a routed wildcard that stays
  config: |
    kind: Prefixer
    prefix: qa-
    hosts: true
  error: ["[shared-wildcard]", "*.example.org"]
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: shop.example.com}, {host: "*.example.org"}]}}

- name: a generated Job does not take the place of one in another namespace
  config: |
    kind: AnsibleJob
    metadata: {name: run, namespace: prod}
    spec: {image: "runner:2", playbook: site.yaml}
  error: ["[replaced-job]"]
  input: |
    {apiVersion: batch/v1, kind: Job, metadata: {name: run, namespace: qa, annotations: {fn.krmkit.dev/generated-by: run}}}

- name: a value in a pipe does not leave a generated ConfigMap with its old hash
  config: |
    kind: Interpolator
    env: [LEVEL]
  env: {LEVEL: debug}
  error: ["[pending-hash]", ConfigMap/app-t4fcmc9d4f]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app-t4fcmc9d4f}, data: {LEVEL: "${LEVEL}"}}

- name: 'no refusal: a name that only looks hashed'
  config: |
    kind: Interpolator
    env: [LEVEL]
  env: {LEVEL: debug}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app-2b4c6d8f9g}, data: {LEVEL: "«${LEVEL}→debug»"}}

- name: false does not become a string in Helm values
  config: |
    kind: Interpolator
    env: [PUBLIC]
  env: {PUBLIC: "false"}
  error: ["[ambiguous-type]", HelmRelease/shop, spec.values.ingress.enabled]
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: shop}
    spec:
      values:
        ingress:
          enabled: ${PUBLIC}

- name: nor in quotes, which a flow map demands and kustomize drops
  config: |
    kind: Interpolator
    env: [PUBLIC]
  env: {PUBLIC: "false"}
  error: ["[ambiguous-type]", HelmRelease/shop, spec.values.ingress.enabled]
  input: |
    {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: shop}, spec: {values: {ingress: {enabled: "${PUBLIC}"}}}}

- name: 'no refusal: a filter states the type, and a variable or an annotation is a string in any kind'
  config: |
    kind: Interpolator
    env: [DEBUG]
  env: {DEBUG: "false"}
  input: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: web}
    spec:
      paused: «${DEBUG|bool}→false»
      template:
        metadata:
          annotations:
            example.com/debug: «${DEBUG}→"false"»
        spec:
          containers:
          - name: app
            image: shop:1.4
            env:
            - name: DEBUG
              value: «${DEBUG}→"false"»

- name: a rule gives a name that nothing has
  config: |
    kind: Replacer
    replacements: [{sourceValue: "3", targets: [{select: {kind: Deployment, name: frontend}, fieldPaths: [spec.replicas], options: {create: true}}]}]
  error: ["[matches-nothing]", replacements.0.targets.0]
  input: *web

- name: a rule gives a path that the schema lacks
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: Deployment, path: spec/template/spec/serviceAcountName}]
  error: ["[matches-nothing]", serviceAcountName]
  input: *web

- name: optional silences both
  config: |
    kind: Pipeline
    steps:
    - kind: Replacer
      replacements: [{sourceValue: "3", targets: [{select: {kind: Deployment, name: frontend}, fieldPaths: [spec.replicas], options: {optional: true}}]}]
    - {kind: Prefixer, prefix: qa-, fieldSpecs: [{kind: Deployment, path: spec/futureField, optional: true}]}
  input: *web

- name: 'no refusal: a real kind or field that this input lacks is only a warning'
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: Route, path: spec/host}, {kind: Pod, path: spec/hostname}]
  warn: ["[matches-nothing]"]
  input: |
    {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4"}]}}

- name: an undeclared placeholder is left in an image
  config: &stage |
    kind: Interpolator
    values: {STAGE: qa}
  error: ["[placeholder]", Pod/p, TAG]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {stage: "${STAGE}"}}, spec: {containers: [{name: app, image: "shop:${TAG}"}]}}

- name: a declared name in brackets is left in a name, and one with no braces in a host
  config: *stage
  error: ["[placeholder]", metadata.name, spec.rules.0.host]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: $(STAGE)-settings}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: $STAGE.example.com}]}}

- name: 'no refusal: a placeholder that is ignored, escaped, out of reach or filled by a later step'
  config: |
    kind: Pipeline
    steps:
    - {kind: Interpolator, values: {STAGE: qa}, ignore: [FLUX_*], reject: [{name: theirs}]}
    - {kind: Replacer, replacements: [{sourceValue: "shop:1.4", targets: [{select: {name: later}, fieldPaths: [spec.containers.0.image]}]}]}
  warn: [undeclared-variable]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: ignored}, spec: {containers: [{name: app, image: "shop:${FLUX_TAG}"}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: escaped}, spec: {containers: [{name: app, image: "shop:«$${STAGE}→${STAGE}»"}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: theirs}, spec: {containers: [{name: app, image: "shop:${TAG}"}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: later}, spec: {containers: [{name: app, image: "«${IMAGE}→shop:1.4»"}]}}

- name: the Secret that an Ingress asks cert-manager for gets the affixes
  config: |
    kind: Prefixer
    prefix: qa-
    names: true
  again: true
  input: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: «→qa-»shop, annotations: {cert-manager.io/cluster-issuer: acme}}
    spec: {rules: [{host: shop.example.com}], tls: [{hosts: [shop.example.com], secretName: «→qa-»shop-tls}]}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: «→qa-»docs}
    spec: {rules: [{host: docs.example.com}], tls: [{hosts: [docs.example.com], secretName: bought-tls}]}

# 2.3 Values.
- name: a declared name expands in values and in sourceValue, and an escaped or undeclared one stays
  config: |
    kind: Replacer
    env: [PR]
    values: {HOST: "pr-${PR}.example.com"}
    replacements: [{sourceValue: "https://${HOST}/$${PR}/${request.path}${HOME}", targets: [{select: {}, fieldPaths: [data.url]}]}]
  env: {PR: "7"}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {url: "«unset→https://pr-7.example.com/${PR}/${request.path}${HOME}»"}}

- name: in a selector, a path and a pattern, its value is text
  config: |
    kind: Replacer
    env: [SITE, FILE, OLD]
    replacements: [{sourceValue: "2.0", targets: [{select: {name: "${SITE}"}, fieldPaths: ["data.${FILE}"], options: {pattern: "v(${OLD})"}}]}]
  env: {SITE: shop.eu, FILE: versions.txt, OLD: "1.4"}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: shop.eu}, data: {versions.txt: "v«1.4→2.0» v104"}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-eu}, data: {versions.txt: "v1.4"}}

- name: values that lead back to themselves
  config: |
    kind: Interpolator
    values: {FIRST: "a${SECOND}", SECOND: "b${FIRST}"}
  error: [FIRST]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "${FIRST}"}}

- name: a key with a hyphen is not read as a shorter name and a default
  config: |
    kind: Interpolator
    valuesFrom: [{path: site.yaml}]
  files:
    site.yaml: "{region: europe, region-code: eu-west-1}"
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {zone: "«${region-code}→eu-west-1»a", other: "«${region-none}→europe»"}}

- name: a list does not become YAML text in a host
  config: |
    kind: Replacer
    replacements: [{source: {self: true, fieldPath: spec.rules.*.host}, targets: [{select: {kind: Ingress}, fieldPaths: [spec.tls.0.hosts.0]}]}]
  error: [Ingress/shop, spec.tls.0.hosts.0]
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: shop.example.com}], tls: [{hosts: [unset]}]}}

- name: it does in a variable and an annotation
  config: |
    kind: Replacer
    replacements:
    - source: {kind: Site, fieldPath: spec}
      targets: [{select: {kind: Pod}, fieldPaths: [metadata.annotations.site, spec.containers.0.env.0.value]}]
  input: |
    apiVersion: example.test/v1
    kind: Site
    metadata: {name: s}
    spec:
      zone: eu
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {site: «x→"zone: eu\n"»}}, spec: {containers: [{name: app, image: "shop:1.4", env: [{name: SITE, value: «x→"zone: eu\n"»}]}]}}

- name: a regex filter creates no element, and a name with a dot is no regex
  config: |
    kind: Replacer
    replacements:
    - sourceValue: debug
      targets:
      - select: {kind: Pod}
        fieldPaths: ["spec.containers.*.env.[name=.*_LEVEL].value", "spec.containers.0.env.[name=log.format].value"]
        options: {create: true, optional: true}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      containers:
      - {name: app, image: "shop:1.4", env: [{name: LOG_LEVEL, value: «info→debug»}«→, {name: log.format, value: debug}»]}
      - {name: proxy, image: "envoy:1.31", env: [{name: PORT, value: "80"}]}

- name: a declared name in brackets is a warning in other text
  config: *stage
  warn: ["[missing-braces]", data.bucket]
  secret: [Pod/p]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {bucket: $(STAGE)-uploads}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:1.4", args: [--stage=$(STAGE)], env: [{name: STAGE, value: "«${STAGE}→qa»"}]}]}}

- name: one selector where a list is usual, and a list where one is
  config: |
    kind: Pipeline
    steps:
    - {kind: Replacer, replacements: [{sourceValue: new, targets: [{select: [{name: a}, {name: b}], reject: {name: b}, fieldPaths: [data.k]}]}]}
    - {kind: Prefixer, prefix: qa-, names: true, select: {name: c}}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: «old→new»}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {k: old}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→qa-»c}, data: {k: old}}

- name: kustomize's own kind takes kustomize's spellings
  caller: kustomize
  files:
    kustomization.yaml: "{resources: [r.yaml], transformers: [fn.yaml]}"
    fn.yaml: |
      apiVersion: «fn.krmkit.dev/v1→builtin»
      kind: ReplacementTransformer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}}
      replacements:
      - source: {apiVersion: v1, kind: ConfigMap, name: site, fieldpath: data.host}
        targets: [{select: {apiVersion: networking.k8s.io/v1beta1, kind: Ingress}, fieldpaths: [spec.rules.0.host]}]
    r.yaml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {host: shop.example.com}}
      ---
      {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {rules: [{host: unset}]}}

- name: a self source's default serves the element that its target creates
  config: |
    kind: Replacer
    replacements:
    - source: {self: true, fieldPath: "spec.containers.0.env.[name=LEVEL].value", default: info}
      targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.0.env.[name=LEVEL].value"], options: {create: true}}]
  again: true
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: has}, spec: {containers: [{name: app, image: "shop:1.4", env: [{name: LEVEL, value: debug}]}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: lacks}, spec: {containers: [{name: app, image: "shop:1.4", env: [{name: PORT, value: "80"}«→, {name: LEVEL, value: info}»]}]}}

- name: a regex filter in a list of strings replaces that flag, or adds it
  config: |
    kind: Replacer
    replacements: [{sourceValue: --log=debug, targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.*.args.[=--log=.*]"], options: {create: true}}]}]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      containers:
      - {name: has, image: "shop:1.4", args: [--log=«info→debug», --login=sso]}
      - {name: lacks, image: "shop:1.4", args: [serve«→, --log=debug»]}

- name: a value is escaped for an Application's Helm values and for a Flux patch
  config: |
    kind: Interpolator
    env: [MOTD]
  env: {MOTD: say "hi"}
  input: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: shop}
    spec:
      source:
        helm:
          values: |
            # shown at login
            motd: "«${MOTD}→say \"hi\"»"
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: shop}
    spec:
      patches:
      - target: {kind: ConfigMap}
        patch: |
          - op: add
            path: /data/motd
            value: "«${MOTD}→say \"hi\"»"

- name: nor an address, and accept takes it
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: ConfigMap, path: data/db}]
  asks: ["[missing-object]", Service/db]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {db: "«→qa-»db:5432"}}

- name: a fieldSpec may lead a reference to another object of the input
  config: |
    kind: Prefixer
    prefix: qa-
    fieldSpecs: [{kind: Ingress, path: spec/tls/secretName}]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: tls}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: qa-tls}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: shop}, spec: {tls: [{secretName: «→qa-»tls}]}}
