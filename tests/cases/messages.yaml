# Secrets in messages, text that stays text, and bad input. Model-labelled.
- name: a check does not show part of a password that a step before took from a Secret
  config: |
    kind: Pipeline
    steps:
    - {kind: Interpolator, valuesFrom: [{kind: Secret, name: login}]}
    - {kind: Check}
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: login}
    stringData: {PASSWORD: 'k$(TR0UB4DOR)z'}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: till}
    spec: {containers: [{name: till, image: till, args: ['--password=«${PASSWORD}→k$(TR0UB4DOR)z»']}]}
  contains: {kind: Pod}
  warn: [unset-variable]
  secret: [TR0UB4DOR]

- name: needs-setup does not show a domain that came from a Secret
  config: |
    kind: Pipeline
    steps:
    - {kind: Interpolator, valuesFrom: [{kind: Secret, name: site}]}
    - {kind: Preview, name: pr-7}
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: site, namespace: «→pr-7-»shop}
    stringData: {SECRET_DOMAIN: hush-hush.example}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: till, namespace: «→pr-7-»shop}
    spec:
      tls: [{hosts: ['till.${SECRET_DOMAIN}'], secretName: wildcard}]
      rules: [{host: 'till.${SECRET_DOMAIN}'}]
  contains: {kind: Ingress, spec: {rules: [{host: pr-7-till.hush-hush.example}]}}
  warn: [needs-setup]
  secret: [hush-hush]

- name: shared-claim does not show a host that came from a Secret
  config: |
    kind: Pipeline
    steps:
    - {kind: Interpolator, valuesFrom: [{kind: Secret, name: site}]}
    - {kind: Check, against: live.yaml}
  files:
    live.yaml: |
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: till, namespace: live}
      spec: {rules: [{host: till.hush-hush.example}]}
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: site, namespace: qa}
    stringData: {SECRET_DOMAIN: hush-hush.example}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: till, namespace: qa}
    spec: {rules: [{host: 'till.${SECRET_DOMAIN}'}]}
  error: [shared-claim]
  secret: [hush-hush]

- name: unset-variable does not show part of the password in a URL
  config: |
    kind: Check
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: till}
    spec:
      containers:
      - name: till
        image: till
        env: [{name: DATABASE_URL, value: 'postgres://till:k$(TR0UB4DOR)z@pg.example.org/till'}]
  contains: {kind: Pod}
  warn: [unset-variable]
  secret: [TR0UB4DOR]

- name: labels that are a list are not dropped in silence
  config: |
    kind: Preview
    name: pr-7
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: till
      namespace: shop
      labels:
      - team: payments
  error: [labels]

- name: a values file that cannot be read does not make its names undeclared
  config: |
    kind: Interpolator
    valuesFrom: [{path: site.env}]
  files:
    site.env: |
      HOST=till.example.com
      PORT: 8080
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: till}
    data: {host: '${HOST}'}
  error: [site.env]
  secret: [is not declared]

- name: a line break in a name does not start a line of the log
  config: |
    kind: Check
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: "till\n::error::forged"}
    spec: {containers: [{name: till, image: till, envFrom: [{secretRef: {name: login}}]}]}
  error: [invalid-object, 'till\n::error::forged']
  secret: ["\n::error::"]

- name: a token from the environment is masked in a later step's message
  config: |
    kind: Pipeline
    steps:
    - {kind: Interpolator, env: [API_TOKEN]}
    - {kind: Check}
  env: {API_TOKEN: hush-hush}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: till}
    spec: {containers: [{name: till, image: till, envFrom: [{secretRef: {name: "«${API_TOKEN}→hush-hush»"}}]}]}
  warn: [missing-object]
  secret: [hush]

- name: part of a password with an at sign and a quote is not taken for a host
  config: |
    kind: Preview
    name: pr-7
    accept: [{code: outside-state, address: pg.example.org}]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: till, namespace: shop}
    data: {DATABASE_URL: "postgres://till:p@ssw0rd'9@pg.example.org/till"}
  contains: {kind: ConfigMap, metadata: {namespace: pr-7-shop}}
  secret: [ssw0rd]

- name: a copy's name cannot make its namespace the cluster's
  config: |
    kind: Preview
    name: kube-system
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: till}
  error: [kube-system]

- name: a copy can be named after a long branch
  config: |
    kind: Preview
    name: ${BRANCH|slug}
    env: [BRANCH]
  env: {BRANCH: dependabot/npm_and_yarn/frontend/typescript-eslint/parser-8.4.0}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: till, namespace: shop}
  contains: {kind: Namespace}


- name: a Service with matchLabels, which only workloads have, is a finding
  config: |
    kind: Check
    strict: true
  input: |
    apiVersion: v1
    kind: Service
    metadata: {name: till}
    spec: {selector: {matchLabels: {app: till}}, ports: [{port: 80}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: till, labels: {app: till}}
    spec: {containers: [{name: till, image: till}]}
  error: [spec.selector]

- name: a strict check of nothing, as a failed build leaves, does not pass
  config: |
    kind: Check
    strict: true
  input: ""
  error: []

