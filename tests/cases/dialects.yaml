- name: 'flux: every $$ is a $, and a default serves a name that is not declared'
  config: |
    kind: Interpolator
    dialect: flux
    values: {APP: shop}
  env: {SIZE: not-read}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      run.sh: |
        cp "«$${SRC}→${SRC}»" "«$$1→$1»" /srv/«${APP}→shop»
        echo «$$→$»((1+2)) «$$${APP}→$shop»
        echo $APP $(APP) $1
      panel: rate(x[«$$→$»__interval])
      size: «${SIZE:=5Gi}→5Gi»

- name: 'flux: quotes in a default are kept, for the file that needs them'
  config: |
    kind: Interpolator
    dialect: flux
    values: {APP: shop}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.json: |
        {"region": «${REGION:="eu"}→"eu"»}
      app.yaml: |
        version: «${VERSION:="1.10"}→"1.10"»
      flags: --motd=«${MOTD:-'hi there'}→'hi there'»

- name: 'flux: the forms are its own, not those of bash'
  config: |
    kind: Interpolator
    dialect: flux
    values: {HOST: a.b.c}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      cuts: «${HOST#*.} ${HOST%%.*} ${HOST:0:3} ${HOST^^} ${#HOST}→b.c a a.b A.B.C 5»
      text-not-pattern: «${HOST//./-} ${HOST//*./x}→a-b-c a.b.c»
      all-defaults: «${HOST:+x} ${NONE:+x} ${NONE:?x} ${NONE=x}→a.b.c x x x»
      no-assignment: «${NONE:=one} ${NONE:=two}→one two»
      bar: «${NONE:-a|slug}→a|slug»

- name: 'flux: where no schema knows the field, an unquoted result has its YAML type'
  config: |
    kind: Interpolator
    dialect: flux
    values: {COUNT: "2", PINNED: '"2"'}
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: a}
    spec:
      values:
        enabled: «${PUBLIC:=false}→false»
        replicas: «${COUNT}→2»
        port: «808${COUNT}→8082»
        cidrs: «${CIDRS:=["10.0.0.0/8"]}→["10.0.0.0/8"]»
        pinned: «${PINNED}→"2"»
        quoted: "«${COUNT}→2»" # as in clusterctl; for Flux, kustomize has taken the quotes off
        nothing: «${NONE:=}→null»

- name: 'flux: a field that a schema knows is read as YAML too, and then the schema wins'
  config: |
    kind: Interpolator
    dialect: flux
    values: {VERSION: "1.10", ARGS: "[serve, --fast]", LABELS: "{tier: web}"}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      nodeSelector: «${LABELS}→{tier: web}»
      priority: «${PRIORITY:=5}→5»
      containers:
      - name: app
        args: «${ARGS}→[serve, --fast]»
        env:
        - name: PORT
          value: «${PORT:="8080"}→"8080"»
        - name: KEY
          value: «${KEY:=""}→""»
        - name: VERSION # Flux gives the number 1.1, which the API server refuses
          value: «${VERSION}→"1.10"»

- name: 'flux: under kustomize quotes make no string, as in Flux, and a list comes through'
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}}
      dialect: flux
      values: {COUNT: "2", ZONES: "[a, b]"}
    r.yaml: |
      apiVersion: example.test/v1
      kind: Pool
      metadata: {name: p}
      spec:
        size: «"${COUNT}"→2»
        zones: «${ZONES}→[a, b]»

- name: 'flux: a value loses its line breaks, unless it is from the environment'
  config: |
    kind: Interpolator
    dialect: flux
    values: {TOKEN: "ab\ncd\n"}
    env: [BANNER]
  env: {BANNER: "one\ntwo"}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      url: https://«${TOKEN}→abcd»@example.test
      banner: "«${BANNER}→one\ntwo»"

- name: 'flux: any name with no value is missing'
  config: |
    kind: Interpolator
    dialect: flux
    values: {APP: shop}
  env: {DOMAIN: not-read}
  error: [ConfigMap/c, data.url, DOMAIN, data.major, VERSION]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {url: "${APP}.${DOMAIN}", major: "${VERSION%.*}"}}

- name: 'flux: a filter is an error, as is whatever else Flux cannot parse'
  config: |
    kind: Interpolator
    dialect: flux
    values: {APP: shop}
  error: [ConfigMap/c, data.filter, data.no-colon]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {filter: "${APP|slug}", no-colon: "${APP-x}"}}

- name: 'flux: base64 is not entered, and what is marked disabled keeps even its $$'
  config: |
    kind: Interpolator
    dialect: flux
    values: {DB: pg7, ENCODED: aGk=}
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: s}
    data:
      url: cGc6Ly8ke0RCfS94
      greeting: «${ENCODED}→aGk=»
    stringData:
      host: «${DB}→pg7»
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c, annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}}
    data:
      run.sh: echo $$ ${DB} ${args[0]}

- name: 'envsubst: both spellings of a declared name, with no forms and no escape'
  config: |
    kind: Interpolator
    dialect: envsubst
    env: [HOST]
  env: {HOST: db, OTHER: not-read}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      both: «$HOST→db».local «${HOST}→db»_1
      no-escape: $«$HOST→db» $«${HOST}→db» \«$HOST→db»
      stay: $OTHER $HOSTNAME ${HOST:-x} ${HOST|slug} $(HOST) $$ $1

- name: 'envsubst: types, base64, and no word about the dollars of other programs'
  config: |
    kind: Interpolator
    dialect: envsubst
    env: [DB, COUNT, ZONES]
  env: {DB: pg7, COUNT: "3", ZONES: "[a, b]"}
  input: |
    apiVersion: example.test/v1
    kind: Pool
    metadata: {name: p}
    spec:
      size: «$COUNT→3»
      label: "«$COUNT→3»"
      zones: «${ZONES}→[a, b]»
      log: $remote_addr $request
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: s}
    data:
      url: cGc6Ly8ke0RCfS94
    stringData:
      count: «$COUNT→"3"» # envsubst gives a number, which the API server refuses

- name: 'vars: a script keeps its own ${NAME}, in silence'
  config: |
    kind: Interpolator
    dialect: vars
    values: {ZONE: eu}
    vars:
    - {name: NAMESPACE, objref: {apiVersion: v1, kind: Service, name: db}, fieldref: {fieldpath: metadata.namespace}}
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db, namespace: prod}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: job}
    spec:
      containers:
      - name: c
        args:
        - --db=db.«$(NAMESPACE)→prod».«$(ZONE)→eu»
        - for NAMESPACE in a b; do clean ${NAMESPACE} $NAMESPACE ${NAMESPACE[0]} ${HOME} $(date); done

- name: an inherited var reads the object of the base that declares it, whoever uses it
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [db, web]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: top, annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}}
      inherit: true
    db/kustomization.yaml: |
      namePrefix: db-
      resources: [r.yaml«, vars.yaml→»]
      «→vars: [{name: DB_HOST, objref: {apiVersion: v1, kind: Service, name: service}}]»
    db/vars.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: vars, annotations: {config.kubernetes.io/local-config: "true"}}
      vars: [{name: DB_HOST, objref: {apiVersion: v1, kind: Service, name: service}}]
    db/r.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: service}}
    web/kustomization.yaml: |
      namePrefix: web-
      resources: [r.yaml]
    web/r.yaml: |
      {apiVersion: v1, kind: Service, metadata: {name: service}}
      ---
      {apiVersion: v1, kind: Pod, metadata: {name: app}, spec: {containers: [{name: app, args: ["--db=$(DB_HOST)"]}]}}

- name: a listed name with no braces stays, with a warning
  config: |
    kind: Interpolator
    env: [DB_HOST]
  env: {DB_HOST: db}
  warn: [ConfigMap/c, data.host, DB_HOST]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {host: $DB_HOST}}

- name: 'shape: a value that looks like a list is refused where no schema says that it is text'
  config: |
    kind: Interpolator
    env: [DOMAINS]
  env: {DOMAINS: "[a.example.com, b.example.com]"}
  asks: [HelmRelease/a, spec.values.domains, DOMAINS, "[ambiguous-type]"]
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: a}
    spec:
      values:
        domains: «${DOMAINS}→"[a.example.com, b.example.com]"»

- name: 'still no warning: a name that only a pattern allows, text in brackets, and a stated string'
  config: |
    kind: Interpolator
    env: ["CI_*"]
  env: {CI_JOB: build, CI_LIST: "[a]", CI_ADDRESS: "[::1]:80"}
  input: |
    apiVersion: example.test/v1
    kind: Job
    metadata: {name: j}
    spec:
      script: echo $CI_JOB
      config: '{"job": "«${CI_JOB}→build»"}'
      listen: «${CI_ADDRESS}→"[::1]:80"»
      stated: «${CI_LIST|string}→"[a]"»

- name: 'shape: a scalar becomes a list under kustomize, and names and hashes still follow'
  caller: kustomize
  env: {RANGES: "[192.0.2.0/24]", ARGS: "[serve]"}
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      namePrefix: p-
      configMapGenerator: [{name: cfg, literals: [a=b]}]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}}
      env: [RANGES, ARGS]
    r.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: a}
      spec:
        type: LoadBalancer
        loadBalancerSourceRanges: «${RANGES|yaml}→[192.0.2.0/24]»
      ---
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: a}
      spec:
        serviceName: a
        template:
          spec:
            containers:
            - name: a
              args: «${ARGS|yaml}→[serve]»
              envFrom: [{configMapRef: {name: cfg}}]

- name: 'shape: a scalar becomes a list under kpt, in its own file and with its comments'
  caller: kpt
  args: [fn, eval, --exec, krm-interpolate, --, "values.RANGES=[192.0.2.0/24]"]
  files:
    net/r.yaml: |
      # the front door
      apiVersion: v1
      kind: Service
      metadata:
        name: a # short
      spec:
        type: LoadBalancer
        # the office
        loadBalancerSourceRanges: «${RANGES|yaml}→[192.0.2.0/24]»
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: b

- name: kind and apiVersion expand, and the fields get the types of that kind
  config: |
    kind: Interpolator
    values: {KIND: StatefulSet, VERSION: v1, COUNT: "3"}
  input: |
    apiVersion: apps/«${VERSION}→v1»
    kind: «${KIND}→StatefulSet»
    metadata: {name: a}
    spec:
      selector: {matchLabels: {app: a}}
      template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
      replicas: «${COUNT}→3»

- name: a placeholder reads into a map, and what it finds keeps its type
  config: |
    kind: Interpolator
    valuesFrom: [{path: site.yaml}]
  files:
    site.yaml: |
      api: {mtu: 1500, dns: [10.0.0.1], vlan: {id: "20"}}
      version: 1.10
  input: |
    apiVersion: example.test/v1
    kind: Nic
    metadata:
      name: a
      labels:
        version: «${version}→"1.10"»
    spec:
      mtu: «${api.mtu}→1500»
      dns: «${api.dns}→[10.0.0.1]»
      vlan: «${api.vlan.id}→"20"»
      device: eth0.«${api.vlan.id}→20»
      driver: «${api.driver:-virtio}→virtio»

- name: 'values from files: a .env as a shell reads it, the later file wins, and an optional one may be absent'
  config: |
    kind: Interpolator
    valuesFrom:
    - {path: .env}
    - {path: env/prod.properties}
    - {path: env/team.json}
    - {path: local.yaml, optional: true}
  files:
    .env: |
      # defaults
      TAG=1.10
      HOST="shop.example.com"
      export MOTD='a #b' # quoted
      ZONE=dev
    env/prod.properties: |
      ZONE = eu
    env/team.json: '{"TEAM": "web"}'
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      tag: «${TAG}→"1.10"»
      url: https://«${HOST}→shop.example.com»/«${ZONE}→eu»/«${TEAM}→web»
      motd: «${MOTD}→"a #b"»

- name: 'values from files: in the other functions too'
  config: |
    kind: Prefixer
    valuesFrom: [{path: pr.env}]
    prefix: pr-${PR}-
    names: true
  files: {pr.env: "PR=7\n"}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: «c→pr-7-c»}}

- name: 'values from files: one that is absent, or above the working directory, is an error'
  caller: kustomize
  error: [absent.env, above.env]
  secret: [hunter2]
  files:
    kustomization.yaml: |
      resources: [app]
    above.env: |
      PASSWORD=hunter2
    app/kustomization.yaml: |
      configMapGenerator: [{name: c, literals: ["a=${PASSWORD}"]}]
      transformers: [fn.yaml]
    app/fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}}
      valuesFrom: [{path: absent.env}, {path: ../above.env}]

- name: CRDs in a folder give types, and are not output
  config: |
    kind: Interpolator
    values: {COUNT: "3"}
    crds: [crds/]
  files:
    crds/README.md: These are installed by the platform team.
    crds/kustomization.yaml: "resources: [pool.yaml]\n"
    crds/pool.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: pools.example.test}
      spec:
        group: example.test
        names: {kind: Pool, plural: pools}
        versions:
        - name: v1
          schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}, tag: {type: string}}}}}}
  input: |
    apiVersion: example.test/v1
    kind: Pool
    metadata: {name: p}
    spec:
      size: «${COUNT}→3»
      tag: «${COUNT}→"3"»

- name: 'checksum: the digest of a ConfigMap on a pod template'
  config: |
    kind: Replacer
    replacements:
    - sources: {CONF: {kind: ConfigMap, name: c, fieldPath: data.conf}}
      template: ${CONF|sha256}
      targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.metadata.annotations.checksum]}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {conf: a=b}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: w}, spec: {template: {metadata: {annotations: {checksum: «unset→42144f3939c3ffbbf0bf8b1f12affb5c23a4c5bd41e0ff672d54a5754f062058»}}}}}

- name: 'embedded: a quote is escaped in JSON, and not in a file of no known format'
  config: |
    kind: Interpolator
    env: [PASSWORD]
  env: {PASSWORD: p"w}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.json: |
        {"password":   "«${PASSWORD}→p\"w»"}
      app.conf: |
        {"password":   "«${PASSWORD}→p"w»"}

- name: 'embedded: values read back whole from a values.yaml, however they are quoted'
  caller: kustomize
  env: {CERT: "line-1\nline-2", PASSWORD: "a #b"}
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: write, annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}}
      env: [CERT, PASSWORD]
      ---
      apiVersion: fn.krmkit.dev/v1
      kind: Replacer
      metadata: {name: read, annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}}
      replacements:
      - {source: {name: file, fieldPath: "data.[values.yaml].crt"}, targets: [{select: {name: read}, fieldPaths: [data.crt]}]}
      - {source: {name: file, fieldPath: "data.[values.yaml].password"}, targets: [{select: {name: read}, fieldPaths: [data.password]}]}
    r.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: file, annotations: {config.kubernetes.io/local-config: "true"}}
      data:
        values.yaml: |
          crt: |
            ${CERT}
          password: ${PASSWORD}
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: read}
      data: {crt: «x→"line-1\nline-2\n"», password: «x→"a #b"»}

- name: 'embedded: a value that the format cannot hold is an error'
  config: |
    kind: Interpolator
    env: [KEY]
  env: {KEY: "hunter2\nhunter3"}
  error: [ConfigMap/c, app.ini, KEY]
  secret: [hunter]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.ini: |
        [tls]
        key = ${KEY}

- name: 'embedded: a value that is escaped already is refused, and a file that never parsed is text'
  config: |
    kind: Interpolator
    env: [KEY, TITLE]
  env: {KEY: 'line-1\nline-2', TITLE: 'a "b"'}
  asks: [account.json, "[unescaped-value]"]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      account.json: |
        {"key": "«${KEY}→line-1\nline-2»"}
      template.json: |
        { {{ range .Items }} «${TITLE}→a "b"» {{ end }} }

- name: 'embedded, as before: a placeholder outside quotes gives structure, in silence'
  config: |
    kind: Interpolator
    env: [LIST, PORT, PASSWORD]
  env: {LIST: '["a", "b"]', PORT: "80", PASSWORD: p"w}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.json: |
        {"hosts": «${LIST}→["a", "b"]», "port": «${PORT}→80», "password": «${PASSWORD|json}→"p\"w"»}
      app.yaml: |
        hosts: «${LIST}→["a", "b"]»

- name: 'embedded: a value that reads back as something else is refused'
  config: |
    kind: Interpolator
    env: [FOLDER, MORE]
  env: {FOLDER: 'C:\temp', MORE: "b: 2\nc: 3"}
  asks: [ConfigMap/c, app.json, FOLDER, app.yaml, MORE, "[unescaped-value]"]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.json: |
        {"folder": "«${FOLDER}→C:\temp»"}
      app.yaml: |
        a: 1
        «${MORE}→b: 2
        c: 3»

- name: 'embedded: escape always'
  config: |
    kind: Interpolator
    env: [FOLDER]
    escape: always
  env: {FOLDER: 'C:\temp'}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.json: |
        {"folder": "«${FOLDER}→C:\\temp»", "once": «${FOLDER|json}→"C:\\temp"»}
      plain: «${FOLDER}→C:\temp»

- name: 'embedded: escape never'
  config: |
    kind: Interpolator
    env: [FOLDER, NOTE]
    escape: never
  env: {FOLDER: 'C:\temp', NOTE: "1 # one"}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.yaml: |
        folder: "«${FOLDER}→C:\temp»"
        count: «${NOTE}→1 # one»

- name: 'sops: a ciphertext is no value'
  config: |
    kind: Interpolator
    valuesFrom: [{kind: Secret, name: cluster}]
  error: [DOMAIN]
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: cluster}
    stringData: {DOMAIN: "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]"}
    sops: {mac: "ENC[AES256_GCM,data:ZA==,iv:ZQ==,tag:Zg==,type:str]", version: 3.9.0}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {host: "app.${DOMAIN}"}}

- name: 'sops, as before: a ciphertext that nothing uses passes in silence'
  config: |
    kind: Interpolator
    valuesFrom: [{kind: Secret, name: cluster}]
    values: {DOMAIN: example.test}
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: cluster}
    stringData: {DOMAIN: "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]"}
    sops: {mac: "ENC[AES256_GCM,data:ZA==,iv:ZQ==,tag:Zg==,type:str]", encrypted_regex: ^(data|stringData)$, version: 3.9.0}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {host: "app.«${DOMAIN}→example.test»"}}

- name: 'sops: a ciphertext cannot be edited'
  config: |
    kind: Prefixer
    prefix: pr-
    fieldSpecs: [{kind: Secret, path: stringData/user}]
  error: [Secret/db, stringData.user]
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: db}
    stringData: {user: "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]"}
    sops: {mac: "ENC[AES256_GCM,data:ZA==,iv:ZQ==,tag:Zg==,type:str]", version: 3.9.0}

- name: 'sops: another field can, with a warning'
  config: |
    kind: Interpolator
    values: {TEAM: web}
  warn: [Secret/db]
  input: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: db
      labels:
        team: «${TEAM}→web»
    stringData: {user: "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]"}
    sops: {mac: "ENC[AES256_GCM,data:ZA==,iv:ZQ==,tag:Zg==,type:str]", version: 3.9.0}

- name: 'flux: an ignored name stays, in any form, and a local config gives its values as they are'
  config: |
    kind: Interpolator
    dialect: flux
    ignore: ["__*"]
    valuesFrom: [{kind: ConfigMap, name: cluster}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster, annotations: {config.kubernetes.io/local-config: "true"}}, data: {WORD: "a$$b${"}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      panel: ${__field.name} «${ WORD }→a$$b${»

- name: 'flux: a list in a string field stays its text, and a number must fit its field'
  config: |
    kind: Interpolator
    dialect: flux
    values: {LIST: '["a",  "b"]'}
  error: [Pod/p, spec.priority, LIST]
  secret: [annotations]
  input: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p
      annotations:
        list: ${LIST}
    spec:
      priority: ${LIST}

- name: 'envsubst: an undeclared name in braces gets the usual warning'
  config: |
    kind: Interpolator
    dialect: envsubst
    values: {HOST: db}
  warn: [HOTS, did you mean HOST]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {host: "${HOTS}"}}

- name: 'a kind expands in the name history too, so that references follow'
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      namePrefix: p-
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Interpolator
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-interpolate}"}}
      values: {KIND: StatefulSet}
    r.yaml: |
      apiVersion: apps/v1
      kind: "«${KIND}→StatefulSet»"
      metadata: {name: a}
      spec:
        selector: {matchLabels: {app: a}}
        template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
      ---
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: h}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: "«${KIND}→StatefulSet»", name: a}}

- name: 'shape: krm-replace turns a scalar into a map, and a map into a list, under kustomize'
  caller: kustomize
  files:
    kustomization.yaml: |
      resources: [r.yaml]
      «transformers: [fn.yaml]→»
    fn.yaml: |
      apiVersion: fn.krmkit.dev/v1
      kind: Replacer
      metadata: {name: f, annotations: {config.kubernetes.io/function: "exec: {path: krm-replace}"}}
      values: {MAP: "{a: [1]}"}
      replacements:
      - {template: "${MAP|yaml}", targets: [{select: {kind: Thing}, fieldPaths: [spec.x]}]}
    r.yaml: |
      {apiVersion: example.test/v1, kind: Thing, metadata: {name: one}, spec: {x: «unset→{a: [1]}»}}
      ---
      {apiVersion: example.test/v1, kind: Thing, metadata: {name: two}, spec: {x: «{b: 1, a: {c: 1}}→{a: [1]}»}}

- name: 'values from files: maps merge, a property has dots, and the path is a template'
  config: |
    kind: Interpolator
    env: [STAGE]
    valuesFrom: [{path: base.yaml}, {path: "${STAGE}.properties"}]
  env: {STAGE: prod}
  files:
    base.yaml: |
      db: {host: localhost, port: 5432, user: ~, replicas: [one, two]}
    prod.properties: |
      db.host=pg
  input: |
    kind: Thing
    url: «${db.user:-app}@${db.host}:${db.port},${db.replicas.1}→app@pg:5432,two»

- name: 'values from files: nothing is run, and only a value that is used must be whole'
  config: |
    kind: Interpolator
    valuesFrom: [{path: .env.production}]
  files:
    .env.production: |
      STAMP=$(touch ran)
      PASSWORD=pa$hunter2
      UNUSED=`date`
  error: [STAMP, running shell, PASSWORD, single quotes]
  secret: [hunter2, touch, UNUSED]
  input: |
    {kind: Thing, a: "${STAMP}", b: "${PASSWORD}"}

- name: 'values from files: a broken file, an object and an unknown format are errors that show no value'
  config: |
    kind: Interpolator
    valuesFrom: [{path: a.env}, {path: b.yaml}, {path: c.txt}, {path: d.json}]
  files:
    a.env: "A=1\nB='hunter2\n"
    b.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {A: hunter2}}"
    c.txt: A=hunter2
    d.json: '["hunter2"]'
  error: ["a.env: line 2", "b.yaml: is a Kubernetes object", "c.txt: its name", "d.json: must be a map"]
  secret: [hunter2]
  input: |
    {kind: Thing}

- name: 'a dotted name: an absent key is missing, and text has no keys'
  config: |
    kind: Interpolator
    valuesFrom: [{path: a.json}]
  files: {a.json: '{"api": {"mtu": 1}, "zone": "eu"}'}
  error: [api.mut is not set, "`.name` is a string"]
  input: |
    {kind: Thing, a: "${api.mut}", b: "${zone.name}"}

- name: 'a dotted name that only a wildcard allows is another program''s'
  config: |
    kind: Interpolator
    env: ["*"]
  input: |
    {kind: Thing, a: "${user.home}"}

- name: a map under a ConfigMap's key is a map
  config: |
    kind: Interpolator
    valuesFrom: [{kind: ConfigMap, name: c}]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {LIMITS: {cpu: 2}}}
    ---
    kind: Thing
    limits: «${LIMITS}→{cpu: 2}»
    cpu: «${LIMITS.cpu}→2»

- name: an integer from a source stays a string where no schema knows the field, and the warning says what to write
  config: |
    kind: Interpolator
    sources: {PORT: {kind: Service, fieldPath: spec.ports.0.port}}
  warn: [Thing/t, "${PORT|int}", crds]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{port: 80}]}}
    ---
    {kind: Thing, metadata: {name: t}, port: "«${PORT}→80»"}

- name: a local-config Secret that gave values gets a warning in a pipe
  config: |
    kind: Interpolator
    valuesFrom: [{kind: Secret, name: s}]
  warn: [Secret/s, printed-secret]
  secret: [hunter2]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: s, annotations: {config.kubernetes.io/local-config: "true"}}, stringData: {A: hunter2}}
    ---
    {kind: Thing, a: "«${A}→hunter2»"}

- name: 'embedded: a value that gives several elements is refused, and the members of a map are not'
  config: |
    kind: Interpolator
    values: {SOME: '"a", "b"', LIMITS: "cpu: 2"}
  asks: [app.json, SOME, "[unescaped-value]"]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: c}
    data:
      app.json: |
        {"hosts": [«${SOME}→"a", "b"»]}
      app.yaml: |
        limits:
          «${LIMITS}→cpu: 2»

- name: 'embedded: a value is escaped beside a line that gives keys, and inside a Secret''s base64'
  config: |
    kind: Interpolator
    values: {P: 'a"b', MORE: "b: 2"}
    accept: [unescaped-value]
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: s}
    data:
      a.json: «WyIke1B9Il0=→WyJhXCJiIl0=»
    stringData:
      a.yaml: |
        a: "«${P}→a\"b»"
        «${MORE}→b: 2»

- name: 'sops: no piece of a ciphertext is a value, nor one in base64'
  config: |
    kind: Replacer
    replacements:
    - source: {kind: Secret, fieldPath: stringData.a, options: {delimiter: ",", index: 1}}
      targets: [{select: {kind: Thing}, fieldPaths: [a]}]
    - source: {kind: Secret, fieldPath: data.b}
      targets: [{select: {kind: Thing}, fieldPaths: [b]}]
  error: [ciphertext, replacements.0, replacements.1]
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: s}
    stringData: {a: "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]"}
    data: {b: RU5DW0FFUzI1Nl9HQ00sZGF0YTpZUT09LGl2OllnPT0sdGFnOll3PT0sdHlwZTpzdHJd}
    ---
    {kind: Thing, metadata: {name: t}, a: x, b: x}

- name: 'sops: the key above a ciphertext cannot change'
  config: |
    kind: Interpolator
    values: {KEY: user}
  error: [Secret/db, a key above it]
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: db}
    stringData: {"${KEY}": "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]"}
    sops: {mac: "ENC[AES256_GCM,data:ZA==,iv:ZQ==,tag:Zg==,type:str]"}

- name: 'sops: a MAC that covers only the ciphertexts lets the rest change in silence'
  config: |
    kind: Prefixer
    prefix: pr-
    names: true
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: «db→pr-db»}
    stringData: {user: "ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]"}
    sops: {mac: "ENC[AES256_GCM,data:ZA==,iv:ZQ==,tag:Zg==,type:str]", mac_only_encrypted: true}
