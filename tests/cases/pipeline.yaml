- name: steps run in order, and each sees the one before
  config: |
    kind: Pipeline
    env: [PR]
    steps:
    - {kind: Interpolator}
    - kind: Replacer
      replacements: [{template: "${current}/v2", targets: [{select: {kind: ConfigMap}, fieldPaths: [data.url]}]}]
    - {kind: Prefixer, prefix: "pr-${PR}-", names: true}
  env: {PR: "7"}
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→pr-7-»web}, spec: {ports: [{port: 80}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: «→pr-7-»app}
    data:
      # all three steps write this one
      url: http://«web/${PR}→pr-7-web/7/v2»
- name: two steps of one kind edit the same field
  config: |
    kind: Pipeline
    steps:
    - {kind: Prefixer, prefix: a-, fieldSpecs: [{path: spec/hosts}]}
    - {kind: Prefixer, prefix: b-, fieldSpecs: [{path: spec/hosts}]}
  input: |
    {apiVersion: example.com/v1, kind: Site, metadata: {name: s}, spec: {hosts: [«→b-a-»x.example.com]}}
- name: a generated Job goes on through the next step
  config: |
    kind: Pipeline
    values: {TAG: "2.4"}
    steps:
    - {kind: AnsibleJob, metadata: {name: run}, spec: {image: "runner:${TAG}", playbook: site.yaml}}
    - {kind: Interpolator}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
  contains: {kind: Job, spec: {template: {spec: {containers: [{image: "runner:2.4"}]}}}}
- name: the skip annotation holds for each step by itself
  config: |
    kind: Pipeline
    values: {A: x}
    steps: [{kind: Interpolator}, {kind: Prefixer, prefix: p-, names: true}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {fn.krmkit.dev/skip: prefix}}, data: {a: "«${A}→x»"}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→p-»d}}
- name: a mistake in a later step is found before anything is written
  config: |
    kind: Pipeline
    steps: [{kind: Prefixer, prefix: p-, names: true}, {kind: Prefixer, prefx: q-, names: true}]
  error: [prefx, prefix]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
- name: one call under kustomize, and the hash covers the edit
  caller: kustomize
  env: {PR: "7"}
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      configMapGenerator: [{name: app, literals: ["pr=«${PR}→7»"]}]
      «transformers: [fn.yaml]→namePrefix: pr-7-»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Pipeline
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-pipeline}"}}
      env: [PR]
      steps: [{kind: Interpolator}, {kind: Prefixer, prefix: "pr-${PR}-", names: true}]
    r.yaml: |
      {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, envFrom: [{configMapRef: {name: app}}]}]}}
- name: strict makes a warning fail the run
  config: |
    kind: Prefixer
    prefix: p-
    names: true
    strict: true
  error: [ConfigMap/, data.MODE, "[possible-reference]"]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: worker}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {MODE: worker}}
- name: an accepted warning is neither shown nor counted
  config: |
    kind: Prefixer
    prefix: p-
    names: true
    strict: true
    accept: [{code: possible-reference, kind: ConfigMap, name: app, field: data.MODE}]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→p-»worker}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→p-»app}, data: {MODE: worker}}
- name: an accept entry covers only its own field
  config: |
    kind: Prefixer
    prefix: p-
    names: true
    strict: true
    accept: [{code: possible-reference, field: data.MODE}]
  error: [data.UPSTREAM]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: worker}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {MODE: worker, UPSTREAM: worker}}
- name: a mistyped code is refused
  config: |
    kind: Prefixer
    prefix: p-
    names: true
    accept: [posible-reference]
  error: [possible-reference]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}}
- name: an entry that accepts nothing is a warning, beside the error that it was meant for
  config: |
    kind: Prefixer
    prefix: p-
    names: true
    accept: [{code: possible-reference, name: p-app}]
  error: ["accept.0 accepts nothing", "[unused-accept]", data.MODE]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: «→p-»worker}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→p-»app}, data: {MODE: worker}}
- name: an error cannot be accepted
  config: |
    kind: Interpolator
    values: {A: a}
    onUndeclared: error
    accept: [undeclared-variable]
  error: [variable B is not declared]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {MODE: "${B}"}}
- name: a pipeline accepts a strict step's warning, by the name that came into the pipeline
  config: |
    kind: Pipeline
    accept: [{code: undeclared-variable, name: app}]
    steps:
    - {kind: Prefixer, prefix: p-, names: true}
    - {kind: Interpolator, values: {A: a}, strict: true}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «→p-»app}, data: {MODE: "${B}"}}
- name: a strict pipeline reports the warnings of every step
  config: |
    kind: Pipeline
    strict: true
    steps:
    - {kind: Interpolator, values: {A: a}}
    - {kind: Prefixer, prefix: p-, fieldSpecs: [{path: nowhere}]}
  error: ["[undeclared-variable]", Interpolator in steps.0, "[matches-nothing]", Prefixer in steps.1]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {MODE: "${B}"}}
- name: a step's own value wins, and the skip annotation can name the pipeline
  config: |
    kind: Pipeline
    values: {A: outer, B: outer}
    steps: [{kind: Interpolator, values: {A: inner}}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "«${A} ${B}→inner outer»"}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: d, annotations: {fn.krmkit.dev/skip: pipeline}}, data: {a: "${A}"}}
