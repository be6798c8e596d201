- name: a kustomize config reaches every TLS host, in any number of Ingresses
  config: |
    kind: PrefixTransformer
    prefix: pr-7-
    fieldSpecs:
    - {kind: Ingress, path: metadata/name}
    - {kind: Ingress, path: spec/rules/host}
    - {kind: Ingress, path: spec/tls/secretName}
    - {kind: Ingress, path: spec/tls/hosts}
  input: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: «→pr-7-»shop
    spec:
      rules:
      - host: «→pr-7-»shop.example.test
      tls:
      - secretName: «→pr-7-»shop-tls
        hosts:
        - «→pr-7-»shop.example.test   # public
        - "«→pr-7-»img.example.test"
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: «→pr-7-»hooks}
    spec: {rules: [{host: «→pr-7-»hooks.example.test}], tls: null}

- name: one element, by index or by field, in each spelling
  config: |
    kind: Prefixer
    suffix: -eu
    fieldSpecs:
    - path: spec/containers/0/env/0/valueFrom/secretKeyRef/name
    - path: spec/containers[name=side]/env[1]/value
    - path: spec/containers[]/args/[=--zone=.*]
  again: true
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      containers:
      - name: app
        args: [--v=2, --zone=a«→-eu»]
        env:
        - {name: A, valueFrom: {secretKeyRef: {name: db«→-eu», key: k}}}
        - {name: B, valueFrom: {secretKeyRef: {name: mail, key: k}}}
      - name: side
        env:
        - {name: A, value: one}
        - {name: B, value: two«→-eu»}
      - name: sidecar
        env:
        - {name: A, value: one}
        - {name: B, value: two}

- name: some entries of a list are spared
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{path: spec/hosts, except: 'shared\..*'}]
  input: |
    apiVersion: example.test/v1
    kind: Site
    metadata: {name: s}
    spec:
      hosts:
      - «→x-»a.example.test
      - shared.example.test

- name: a field that two rules reach is edited once
  config: |
    kind: Prefixer
    prefix: x-
    repeat: true
    fieldSpecs: [{path: spec/hosts}, {path: spec/hosts/0}]
  input: |
    {apiVersion: example.test/v1, kind: Site, metadata: {name: s}, spec: {hosts: [«→x-»x-a, «→x-»b]}}

- name: only a real prefix counts as present
  config: |
    kind: Prefixer
    prefix: dev-
    fieldSpecs: [{path: spec/hosts}]
  again: true
  input: |
    {apiVersion: example.test/v1, kind: Site, metadata: {name: s}, spec: {hosts: [dev-a, «→dev-»my-dev-app]}}

- name: a string that comes to look like a number is quoted
  config: |
    kind: Prefixer
    prefix: "12"
    fieldSpecs: [{path: data/a}]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      a: «e34→"12e34"»

- name: everything else stays as written
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{kind: Pod, path: spec/hostname}]
  input: |
    # Café ☕
    apiVersion: v1
    kind: Pod
    metadata:
        name:   p    # wide
        labels: {ver: "1.10", "on": "no", n2: "1_000", day: "2024-01-02"}

    spec:
        hostname: «→x-»h
        volumes:
            -   name: v
                configMap: {name: c, defaultMode: 0644}
        x-note: >-
            folded
            text
        x-big: 123456789012345678901234567890

- name: an edit at an anchor does not leak to its alias
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{path: spec/a}]
  input: |
    apiVersion: example.test/v1
    kind: Site
    metadata: {name: s}
    spec:
      a: «&h [one]→[x-one]»
      b: «*h→[one]»

- name: the skip annotation and the Kptfile
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{path: metadata/name}]
  input: |
    {apiVersion: kpt.dev/v1, kind: Kptfile, metadata: {name: pkg}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {fn.krmkit.dev/skip: "prefix"}}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→x-»b, annotations: {fn.krmkit.dev/skip: "replace"}}}

- name: a rule for a kind that is misspelled is refused
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{kind: Ingres, path: spec/tls/hosts}]
  asks: [spec/tls/hosts, "[matches-nothing]"]
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {tls: [{hosts: [a]}]}}

- name: a mistyped key is refused, with the right one
  config: |
    kind: Prefixer
    prefix: x-
    fieldspecs: [{path: spec/hosts}]
  error: [fieldspecs, fieldSpecs]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}

- name: a map at the end of the path is refused, for each resource
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{path: spec/selector}]
  error: [Service/first, Service/second, selector]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: first}, spec: {selector: {app: a}}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: second}, spec: {selector: {app: b}}}

- name: under kustomize
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: pr-7-
      fieldSpecs: [{kind: Ingress, path: spec/tls/hosts}]
    r.yaml: &ingress |
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: shop # the shop
      spec:
        tls:
        - hosts:
          - «→pr-7-»a.example.test # first
          - «→pr-7-»b.example.test

- name: under kubectl, from the plugin directory
  caller: kubectl
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      «transformers: [fn.yaml]→»
    fn.yaml: &config |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f}
      prefix: pr-7-
      fieldSpecs: [{kind: Ingress, path: spec/tls/hosts}]
    r.yaml: *ingress

- name: under kpt, in place and twice, comments kept
  caller: kpt
  args: [fn, eval, --exec, krm-prefix, --fn-config, fn.yaml]
  again: true
  files: {fn.yaml: *config, r.yaml: *ingress}

- name: create makes a missing or null field, in each element
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{path: spec/items/tag, create: true}, {path: metadata/annotations/a.io\/b, create: true}, {path: "spec/no[]/x", create: true}]
  warn: ["spec/no[]/x"]
  exact: true
  input: |
    kind: Site
    metadata:
      name: s«→
      annotations:
        a.io/b: x-»
    spec:
      items:
      - tag: «→x-»a
      - tag:«→ x-»
      - other: 1«→
        tag: x-»

- name: match, select and reject, with label expressions
  config: |
    kind: Prefixer
    suffix: -b
    select: [{labelSelector: "tier in (web, api),!canary"}, {name: extra-.*}]
    reject: [{kind: Site, annotationSelector: shared=true}]
    fieldSpecs: [{path: "**/hosts", match: '.*\.test'}]
  input: |
    {kind: Site, metadata: {name: a, labels: {tier: web}}, spec: {deep: [{hosts: [a.test«→-b», a.test.org]}]}}
    ---
    {kind: Site, metadata: {name: b, labels: {tier: web, canary: ""}}, spec: {hosts: [a.test]}}
    ---
    {kind: Site, metadata: {name: extra-c}, spec: {hosts: [a.test«→-b»]}}
    ---
    {kind: Site, metadata: {name: extra-d, annotations: {shared: "true"}}, spec: {hosts: [a.test]}}

- name: a wildcard spares apiVersion, kind and bookkeeping
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{path: "**"}]
  input: |
    apiVersion: example.test/v1
    kind: Site
    metadata: {annotations: {config.kubernetes.io/path: a.yaml, note: «→x-»a}}
    spec: {kind: «→x-»a, size: 3}

- name: a selector that names the kind reaches the Kptfile, but kind ConfigMap alone spares the package context
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{kind: Kptfile, path: info/site}, {kind: ConfigMap, path: data/name}, {path: prefix}]
  warn: [fieldSpecs.1, fieldSpecs.2, "[matches-nothing]"]
  input: |
    {apiVersion: kpt.dev/v1, kind: Kptfile, metadata: {name: p}, info: {site: «→x-»a}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: kptfile.kpt.dev}, data: {name: a}}
    ---
    {apiVersion: fn.krmkit.dev/v1, kind: Prefixer, metadata: {name: other}, prefix: a}

- name: a number in the field is refused
  config: |
    kind: Prefixer
    prefix: x-
    fieldSpecs: [{path: spec/replicas}]
  error: [Deployment/d, spec.replicas, an integer]
  input: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: d}, spec: {replicas: 1}}

- name: every mistake in a config is reported at once
  config: |
    kind: Prefixer
    prefx: x-
    repeat: sometimes
    fieldSpecs: [{path: a//b}, {path: a, knd: Pod}, {path: a, match: "("}, {path: a, labelSelector: "a in b"}]
  error: ["`prefix`", "repeat: must be true or false", fieldSpecs.0.path, "`kind`", fieldSpecs.2.match, fieldSpecs.3.labelSelector]
  input: |
    {kind: Pod}

- name: config scalars are taken as typed
  config: |
    kind: Prefixer
    prefix: 007
    suffix: 1.10
    fieldSpecs: [{path: a}]
  input: |
    {kind: Site, a: «→007»-v«→1.10»}

- name: under kustomize a number where text belongs is refused
  caller: kustomize
  error: [prefix, quote it]
  files:
    kustomization.yaml: "{resources: [r.yaml], transformers: [fn.yaml]}"
    r.yaml: *ingress
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: 007
      fieldSpecs: [{path: spec/tls/hosts}]

- name: kustomize's own kind gives what the builtin gives
  caller: kustomize
  files:
    kustomization.yaml: "{resources: [r.yaml], transformers: [fn.yaml]}"
    r.yaml: |
      apiVersion: v1
      kind: Namespace
      metadata: {name: shop, labels: {a: b}}
      ---
      apiVersion: example.test/v1
      kind: Site
      metadata: {name: s, labels: {a: p-b}}
      spec: {size: 1, deep: [[{k: v}], [{other: v}]]}
    fn.yaml: |
      apiVersion: «fn.krmkit.dev/v1→builtin»
      kind: PrefixSuffixTransformer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: p-
      suffix: -s
      fieldSpecs:
      - path: metadata/labels/a
      - {group: example.test, path: spec/size}
      - {kind: Site, path: spec/deep/k, create: true}

- name: kustomize's own U+2028 comes through an edit
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      «transformers: [fn.yaml]→»
    r.yaml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "«→x-»one\Ltwo", b: "«→x-»one\L two\nthree\n"}}
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Prefixer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-prefix}"}}
      prefix: x-
      fieldSpecs: [{path: data/*}]
