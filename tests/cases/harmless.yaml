# krm-preview: what a copy may share with production, and what it does by default.
- name: a managed database is a decision, and its password is not shown
  config: &plain |
    kind: Preview
    name: pr-7
    from: shop
  error: ["[outside-state]", orders.c9x2.eu-west-1.rds.amazonaws.com, Pod/web]
  secret: [hunter2]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: web, image: shop, env: [{name: DATABASE_URL, value: "postgres://shop:hunter2@orders.c9x2.eu-west-1.rds.amazonaws.com/shop"}]}

- name: a store is known by its key, its port or its domain, and a public API is none
  config: *plain
  error: ["[outside-state]", 10.20.0.5, ledger.corp.example.com, shop.x1y2.euw1.cache.amazonaws.com, smtp.example.net]
  secret: [api.payments.example.org]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      POSTGRESQL_HOST: 10.20.0.5
      LEDGER: ledger.corp.example.com:3306
      SESSIONS: shop.x1y2.euw1.cache.amazonaws.com
      SMTP_SERVER: smtp.example.net
      PAYMENTS_URL: https://api.payments.example.org/v2

- name: a bucket is asked about by its name, and not by its endpoint
  config: *plain
  error: ["[outside-state]", shop-uploads, shop-exports]
  secret: [fra1.digitaloceanspaces.com]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data: {S3_BUCKET: shop-uploads, S3_ENDPOINT: "https://fra1.digitaloceanspaces.com", EXPORT_TO: "gs://shop-exports/daily"}

- name: a store in another namespace, behind an ExternalName, or beside the original and not in the input
  config: *plain
  error: ["[outside-state]", valkey.stores.svc, pg.corp.example.com, relay.shop.svc]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {type: ExternalName, externalName: pg.corp.example.com}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {CACHE: "redis://valkey.stores.svc", DB_HOST: db, MAIL: "smtp://relay.shop.svc:25"}}

- name: a store in a Secret, in an embedded file and in Helm values
  config: *plain
  error: ["[outside-state]", Secret/login, mysql.corp.example.com, mq.corp.example.com, 10.20.0.9]
  secret: [hunter2]
  input: |
    {apiVersion: v1, kind: Secret, metadata: {name: login}, data: {url: cG9zdGdyZXM6Ly9zaG9wOmh1bnRlcjJAcGcuY29ycC5leGFtcGxlLmNvbS9zaG9w}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {app.yaml: "database:\n  host: mysql.corp.example.com\n"}}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: worker}
    spec: {values: {rabbitmq: {host: mq.corp.example.com}, persistence: {files: {type: nfs, server: 10.20.0.9, path: /shop}}}}

- name: a proxy on localhost does not make a Cloud SQL instance the copy's own
  config: *plain
  error: ["[outside-state]", "acme-prod:us-central1:orders"]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: web, image: shop, env: [{name: DATABASE_URL, value: "postgresql://shop@localhost/shop"}]}
      - {name: proxy, image: "gcr.io/cloud-sql-connectors/cloud-sql-proxy:2", args: [--port=5432, "acme-prod:us-central1:orders"]}

- name: what owns something outside the cluster is a decision
  config: *plain
  error: ["[outside-state]", Bucket/uploads, SQLInstance/orders, PushSecret/token]
  input: |
    {apiVersion: s3.services.k8s.aws/v1alpha1, kind: Bucket, metadata: {name: uploads, namespace: shop}, spec: {name: acme-uploads}}
    ---
    {apiVersion: sql.cnrm.cloud.google.com/v1beta1, kind: SQLInstance, metadata: {name: orders, namespace: shop}, spec: {region: us-central1}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: token}}
    ---
    apiVersion: external-secrets.io/v1alpha1
    kind: PushSecret
    metadata: {name: token}
    spec: {secretStoreRefs: [{kind: ClusterSecretStore, name: vault}], selector: {secret: {name: token}}, data: [{match: {remoteRef: {remoteKey: shop/token}}}]}

- name: accepting one address leaves the next one a question
  config: |
    kind: Preview
    name: pr-7
    from: shop
    accept: [{code: outside-state, address: smtp.example.net}]
  error: ["[outside-state]", pg.corp.example.com]
  secret: [smtp.example.net]
  input: &two-stores |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {SMTP_HOST: smtp.example.net, DB_HOST: pg.corp.example.com, DB_NAME: shop}}

- name: another database on production's server is still a decision
  config: |
    kind: Preview
    name: pr-7
    from: shop
    set: {DB_NAME: pr_7}
  error: ["[outside-state]", pg.corp.example.com]
  input: *two-stores

- name: a store of the copy's own and an accepted one leave nothing to ask
  config: |
    kind: Preview
    name: pr-7
    from: shop
    set: {DB_HOST: previews.corp.example.com}
    accept: [{code: outside-state, address: smtp.example.net}]
  again: true
  contains: {kind: ConfigMap, data: {SMTP_HOST: smtp.example.net, DB_HOST: previews.corp.example.com}}
  input: *two-stores

- name: the app's own stores, its own host, localhost and a sender's address ask nothing
  config: *plain
  contains: {kind: ConfigMap, data: {DATABASE_URL: "postgres://db.pr-7-shop.svc:5432/shop", MAILER_URL: "https://pr-7-shop.example.com"}}
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{host: shop.example.com}]}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      DATABASE_URL: postgres://db.shop.svc:5432/shop
      REDIS_URL: redis://localhost:6379
      MAILER_URL: https://shop.example.com
      SMTP_FROM_ADDRESS: orders@example.com
      CACHE_BIND: 0.0.0.0:11211
      HISTOGRAM_BUCKETS: "0.1,0.5,1"
      OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.monitoring.svc:4318

- name: a short name that the input lacks is only missing in a new namespace
  config: *plain
  warn: ["[missing-object]"]
  contains: {kind: ConfigMap, data: {DB_HOST: mysql}}
  input: &short-name |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {DB_HOST: mysql}}

- name: alongside, that short name is the original's store
  config: &alongside |
    kind: Preview
    name: pr-7
    from: shop
    mode: alongside
  error: ["[outside-state]", mysql]
  input: *short-name

# set, addresses and patches
- name: set reaches variables and the keys of ConfigMaps and Secrets
  config: |
    kind: Preview
    env: [PR]
    name: pr-${PR}
    from: shop
    set: {DATABASE_URL: "postgres://previews.example.com/pr_${PR}"}
  env: {PR: "7"}
  contains:
  - {kind: ConfigMap, data: {DATABASE_URL: "postgres://previews.example.com/pr_7"}}
  - {kind: Secret, data: {DATABASE_URL: cG9zdGdyZXM6Ly9wcmV2aWV3cy5leGFtcGxlLmNvbS9wcl83}}
  - {kind: Pod, spec: {initContainers: [{env: [{name: DATABASE_URL, value: "postgres://previews.example.com/pr_7"}]}]}}
  lacks: [pg.corp.example.com]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {DATABASE_URL: "postgres://pg.corp.example.com/shop"}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: app}, data: {DATABASE_URL: cG9zdGdyZXM6Ly9wZy5jb3JwLmV4YW1wbGUuY29tL3Nob3A=}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      initContainers: [{name: migrate, image: shop, env: [{name: DATABASE_URL, value: "postgres://pg.corp.example.com/shop"}]}]
      containers: [{name: web, image: shop}]

- name: set replaces a valueFrom, and overrides what an envFrom may hold
  config: |
    kind: Preview
    name: pr-7
    from: shop
    set: {DATABASE_URL: "postgres://previews.example.com/pr_7"}
  contains:
  - {kind: Pod, metadata: {name: web}, spec: {containers: [{env: [{name: DATABASE_URL, value: "postgres://previews.example.com/pr_7"}]}]}}
  - {kind: Pod, metadata: {name: worker}, spec: {containers: [{env: [{name: DATABASE_URL, value: "postgres://previews.example.com/pr_7"}]}]}}
  lacks: [valueFrom, rds-output]
  warn: [Secret/by-hand]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec: {containers: [{name: web, image: shop, env: [{name: DATABASE_URL, valueFrom: {secretKeyRef: {name: rds-output, key: url}}}]}]}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: worker}, spec: {containers: [{name: worker, image: shop, envFrom: [{secretRef: {name: by-hand}}]}]}}

- name: an entry of set that changes nothing is an error
  config: |
    kind: Preview
    name: pr-7
    from: shop
    set: {DATABSE_URL: "postgres://previews.example.com/pr_7"}
  error: [DATABSE_URL]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {LOG_LEVEL: info}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: web, image: shop, envFrom: [{configMapRef: {name: app}}]}]}}

- name: addresses replaces a whole host wherever it is written, and a bucket only where it is one
  config: |
    kind: Preview
    name: pr-7
    from: shop
    addresses: {pg.example.com: previews.example.net, shop: shop-previews}
  contains:
  - kind: ConfigMap
    data:
      app.properties: "url=jdbc:postgresql://previews.example.net:5432/shop\n"
      DOCS: https://docs.pg.example.com
      S3_BUCKET: shop-previews
      EXPORT_TO: s3://shop-previews/shop
      APP_NAME: shop
  - {kind: Secret, stringData: {PGHOST: previews.example.net}}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      app.properties: "url=jdbc:postgresql://pg.example.com:5432/shop\n"
      DOCS: https://docs.pg.example.com
      S3_BUCKET: shop
      EXPORT_TO: s3://shop/shop
      APP_NAME: shop
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: app}, stringData: {PGHOST: pg.example.com}}

- name: patches select by the original's names, and come before the check
  config: |
    kind: Preview
    name: pr-7
    mode: alongside
    patches: [{select: {kind: ConfigMap, name: app}, at: data.SMTP_HOST, remove: true}]
  contains: {kind: ConfigMap, metadata: {name: pr-7-app}, data: {LOG_LEVEL: info}}
  lacks: [smtp.example.net]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {SMTP_HOST: smtp.example.net, LOG_LEVEL: info}}

# outside-credentials
- name: whatever fetches the original's credentials is a decision
  config: *plain
  error: ["[outside-credentials]", ExternalSecret/api-keys, SecretProviderClass/cloud, Pod/agent, SealedSecret/wide]
  input: |
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: api-keys}
    spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, dataFrom: [{extract: {key: prod/shop}}]}
    ---
    {apiVersion: secrets-store.csi.x-k8s.io/v1, kind: SecretProviderClass, metadata: {name: cloud}, spec: {provider: aws, parameters: {objects: "- objectName: prod/shop\n"}}}
    ---
    {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: wide, annotations: {sealedsecrets.bitnami.com/cluster-wide: "true"}}, spec: {encryptedData: {TOKEN: AgBy}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: agent, annotations: {vault.hashicorp.com/agent-inject: "true", vault.hashicorp.com/agent-inject-secret-db: database/creds/prod}}
    spec:
      containers: [{name: a, image: shop, envFrom: [{secretRef: {name: api-keys}}, {secretRef: {name: wide}}]}]
      volumes: [{name: cloud, csi: {driver: secrets-store.csi.k8s.io, volumeAttributes: {secretProviderClass: cloud}}}]

- name: so are a Secret that Flux decrypts and another operator's kind of Secret
  config: *plain
  error: ["[outside-credentials]", Secret/encrypted, VaultSecret/fetched]
  input: |
    apiVersion: v1
    kind: Secret
    metadata: {name: encrypted}
    stringData: {DATABASE_HOST: "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]"}
    sops: {encrypted_regex: ^(data|stringData)$, mac: "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]", mac_only_encrypted: true, version: 3.9.0}
    ---
    {apiVersion: ricoberger.de/v1alpha1, kind: VaultSecret, metadata: {name: fetched, namespace: shop}, spec: {path: secret/prod/orders, type: Opaque}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: shop, envFrom: [{secretRef: {name: encrypted}}, {secretRef: {name: fetched}}]}]}}

- name: credentials that only pull images or serve TLS ask nothing
  config: *plain
  contains: [{kind: ExternalSecret, metadata: {name: regcred}}, {kind: ExternalSecret, metadata: {name: wildcard}}]
  warn: ["[needs-setup]"]
  input: |
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: regcred}, spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, dataFrom: [{extract: {key: registry}}]}}
    ---
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: wildcard}, spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, dataFrom: [{extract: {key: certificate}}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {imagePullSecrets: [{name: regcred}], containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {tls: [{hosts: [shop.example.com], secretName: wildcard}], rules: [{host: shop.example.com}]}}

- name: an ExternalSecret that is pointed elsewhere no longer fetches the original's
  config: |
    kind: Preview
    name: pr-7
    from: shop
    patches: [{select: {kind: ExternalSecret}, at: spec.secretStoreRef.name, set: previews}]
  contains: {kind: ExternalSecret, spec: {secretStoreRef: {name: previews}}}
  input: |
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: app}, spec: {secretStoreRef: {kind: ClusterSecretStore, name: production}, dataFrom: [{extract: {key: orders}}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: shop, envFrom: [{secretRef: {name: app}}]}]}}

- name: a Secret that the input lacks is only missing in a new namespace
  config: *plain
  warn: ["[missing-object]", rds-output]
  contains: {kind: Job, metadata: {name: migrate, namespace: pr-7-shop}}
  input: &made-by-hand |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: a, image: shop, env: [{name: DATABASE_URL, valueFrom: {secretKeyRef: {name: rds-output, key: url}}}]}]

- name: alongside, that Secret is the original's
  config: *alongside
  error: ["[outside-credentials]", Secret/rds-output]
  input: *made-by-hand

# job-on-shared-state
- name: a Job that takes its database from a mirrored Secret would migrate production's
  config: |
    kind: Preview
    name: pr-7
    from: shop
    mirror: {with: reflector, secrets: [rds-output]}
  error: ["[job-on-shared-state]", Job/migrate]
  secret: ["[outside-credentials]"]
  input: *made-by-hand

- name: accepting a database does not accept its migration
  config: |
    kind: Preview
    name: pr-7
    from: shop
    accept: [outside-state]
  error: ["[job-on-shared-state]", Job/migrate]
  secret: [Job/thumbnails, CronJob/cleanup]
  input: &jobs |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {DB_HOST: pg.corp.example.com, SMTP_HOST: smtp.example.net}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop, envFrom: [{configMapRef: {name: app}}]}]}}}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: thumbnails}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}}
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: cleanup}
    spec:
      schedule: "@daily"
      jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop, envFrom: [{configMapRef: {name: app}}]}]}}}}

- name: a CronJob that is to run is asked about as a Job is
  config: |
    kind: Preview
    name: pr-7
    from: shop
    schedules: run
    accept: [outside-state, {code: job-on-shared-state, kind: Job}]
  error: ["[job-on-shared-state]", CronJob/cleanup]
  input: *jobs

- name: a migration of the copy's own database runs, though the mail server is shared
  config: |
    kind: Preview
    name: pr-7
    from: shop
    addresses: {pg.corp.example.com: previews.corp.example.com}
    accept: [{code: outside-state, address: smtp.example.net}]
  contains: [{kind: Job, metadata: {name: migrate}}, {kind: CronJob, spec: {suspend: true}}]
  input: *jobs

- name: an init container that migrates is asked about as a Job is, and one that waits is not
  config: |
    kind: Preview
    name: pr-7
    from: shop
    accept: [outside-state]
  error: ["[job-on-shared-state]", Pod/web]
  secret: [Pod/worker]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      initContainers: [{name: setup, image: shop, command: [rake, "db:migrate"], env: [{name: DB_HOST, value: pg.corp.example.com}]}]
      containers: [{name: a, image: shop}]
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: worker}
    spec:
      initContainers: [{name: wait, image: shop, command: [pg_isready], env: [{name: PGHOST, value: queue.corp.example.com}]}]
      containers: [{name: a, image: shop}]

- name: sharing a database is a decision already, and migrating it is another
  config: |
    kind: Preview
    name: pr-7
    from: shop
    share: [{kind: Pod, name: db}]
  error: ["[job-on-shared-state]", Job/migrate]
  secret: ["[outside-state]"]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {selector: {app: db}, ports: [{port: 5432}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: db, labels: {app: db}}, spec: {containers: [{name: a, image: postgres}]}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop, args: ["postgres://db/shop"]}]}}}}

# By default
- name: whatever runs on a schedule is suspended
  config: *plain
  again: true
  contains: [{kind: CronJob, spec: {suspend: true}}, {kind: CronWorkflow, spec: {suspend: true}}]
  input: &schedules |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: reminders}
    spec: {schedule: "0 8 * * *", suspend: false, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}}}
    ---
    {apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {name: invoices}, spec: {schedules: ["0 1 * * *"], workflowSpec: {entrypoint: main}}}

- name: schedules can be left to run
  config: |
    kind: Preview
    name: pr-7
    from: shop
    schedules: run
  contains: [{kind: CronJob, spec: {suspend: false}}, {kind: CronWorkflow}]
  lacks: ['"suspend": true']
  input: *schedules

- name: alerts and backups are left out, with the credentials that only they use
  config: *plain
  contains: [{kind: Cluster, metadata: {name: db}, spec: {instances: 1}}, {kind: PersistentVolumeClaim}]
  lacks: [PrometheusRule, ScheduledBackup, ReplicationSource, acme-backups, ExternalSecret]
  input: |
    {apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: web}, spec: {groups: [{name: web, rules: [{alert: Down, expr: up == 0}]}]}}
    ---
    {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db}, spec: {instances: 1, backup: {barmanObjectStore: {destinationPath: "s3://acme-backups/"}}}}
    ---
    {apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup, metadata: {name: nightly}, spec: {schedule: "0 0 3 * * *", cluster: {name: db}}}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: files}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    ---
    {apiVersion: volsync.backube/v1alpha1, kind: ReplicationSource, metadata: {name: files}, spec: {sourcePVC: files, trigger: {schedule: "0 6 * * *"}, restic: {repository: restic}}}
    ---
    {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: restic}, spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, dataFrom: [{extract: {key: backups}}]}}

- name: what kubectl get adds is dropped, and so is an order to overwrite other namespaces' Secrets
  config: *plain
  contains: [{kind: Secret, metadata: {name: key, annotations: {team: orders}}, data: {key: YQ==}}, {kind: Service}]
  lacks: [uid, resourceVersion, creationTimestamp, managedFields, last-applied-configuration, '"status"', replicate-to]
  input: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: key
      namespace: shop
      uid: 6f1c0c1e-8d0b-4a55-9d55-0a8a6f0f2b11
      resourceVersion: "81234"
      creationTimestamp: "2026-01-05T09:30:00Z"
      managedFields: [{manager: kubectl, operation: Update}]
      annotations:
        team: orders
        replicator.v1.mittwald.de/replicate-to: billing
        kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","metadata":{"name":"key","namespace":"shop"}}'
    data: {key: YQ==}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80}]}, status: {loadBalancer: {}}}

- name: an owner outside the copy is dropped, or the garbage collector would delete the copy
  config: *plain
  contains: {kind: ConfigMap, metadata: {name: app, namespace: pr-7-shop}}
  lacks: [ownerReferences]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: app
      ownerReferences: [{apiVersion: example.test/v1, kind: Storefront, name: main, uid: 6f1c0c1e-8d0b-4a55-9d55-0a8a6f0f2b11}]

- name: the hosts that a HelmRelease's values serve are renamed, and those that it calls are not
  config: *plain
  contains:
  - kind: HelmRelease
    spec:
      values:
        ingress: {hosts: [{host: pr-7-shop.example.com}], tls: [{hosts: [pr-7-shop.example.com]}]}
        admin: {ingressHost: pr-7-admin.example.com}
        service: {annotations: {external-dns.alpha.kubernetes.io/hostname: pr-7-ssh.example.com}}
        env: {PUBLIC_URL: "https://pr-7-shop.example.com/"}
        oidc: {host: login.example.com}
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web}
    spec:
      values:
        ingress: {hosts: [{host: shop.example.com}], tls: [{hosts: [shop.example.com]}]}
        admin: {ingressHost: admin.example.com}
        service: {annotations: {external-dns.alpha.kubernetes.io/hostname: ssh.example.com}}
        env: {PUBLIC_URL: "https://shop.example.com/"}
        oidc: {host: login.example.com}

- name: so are a custom kind's, by its keys or by its name
  config: *plain
  contains:
  - {kind: Wiki, spec: {ingress: {hostname: pr-7-wiki.example.com}}}
  - {kind: Application, spec: {ingresses: ["https://pr-7-api.example.com"], outbound: [{host: api.payments.example.org}]}}
  - {kind: GuardedIngress, spec: {rules: [{host: pr-7-data.example.com}]}}
  input: |
    {apiVersion: example.test/v1, kind: Wiki, metadata: {name: a, namespace: shop}, spec: {ingress: {hostname: wiki.example.com}}}
    ---
    {apiVersion: example.test/v1, kind: Application, metadata: {name: b, namespace: shop}, spec: {ingresses: ["https://api.example.com"], outbound: [{host: api.payments.example.org}]}}
    ---
    {apiVersion: example.test/v1, kind: GuardedIngress, metadata: {name: c, namespace: shop}, spec: {rules: [{host: data.example.com}]}}

- name: a host that a custom kind may serve or call is a question
  config: *plain
  error: ["[possible-reference]", Portal/login]
  input: |
    {apiVersion: example.test/v1, kind: Portal, metadata: {name: login, namespace: shop}, spec: {hostname: login.example.com}}

- name: a Certificate's public name is a served host with no route, and its Service's name only follows
  config: *plain
  contains:
  - {kind: Certificate, spec: {dnsNames: [pr-7-mq.example.com, mq.pr-7-shop.svc]}}
  - {kind: ConfigMap, data: {PUBLIC_URL: "https://pr-7-mq.example.com/"}}
  lacks: ['"mq.example.com"']
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: mq}, spec: {type: LoadBalancer, ports: [{port: 443}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {PUBLIC_URL: "https://mq.example.com/"}}
    ---
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: mq}
    spec: {secretName: mq-tls, issuerRef: {kind: ClusterIssuer, name: acme}, dnsNames: [mq.example.com, mq.shop.svc]}

- name: a cookie domain that does not cover the copy's host is a question
  config: |
    kind: Preview
    name: pr-7
    from: shop
    domain: preview.example.net
  error: ["[possible-reference]", ConfigMap/app, COOKIE_DOMAIN]
  input: &cookie |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{host: shop.example.com}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {COOKIE_DOMAIN: .example.com}}

- name: a cookie domain that still covers it stays
  config: *plain
  contains: {kind: ConfigMap, data: {COOKIE_DOMAIN: .example.com}}
  input: *cookie

- name: the Services that Flagger makes for a Canary are the copy's own
  config: *plain
  secret: ["[missing-object]"]
  contains:
    kind: ConfigMap
    data: {WEB_URL: "http://front.pr-7-shop.svc", STABLE_URL: "http://front-primary.pr-7-shop.svc", NEXT_URL: "http://front-canary.pr-7-shop"}
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}}
    ---
    apiVersion: flagger.app/v1beta1
    kind: Canary
    metadata: {name: release}
    spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, service: {name: front, port: 80}}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data: {WEB_URL: "http://front.shop.svc", STABLE_URL: "http://front-primary.shop.svc", NEXT_URL: "http://front-canary.shop"}

- name: a Service that a chart or an operator makes is the copy's own
  config: *plain
  contains:
  - {kind: HelmRelease, spec: {values: {env: {REDIS_URL: "redis://sessions.pr-7-shop.svc.cluster.local:6379"}}}}
  - {kind: HTTPRoute, spec: {rules: [{backendRefs: [{name: git-http}]}]}}
  lacks: ['"namespace": "shop"']
  warn: ["[needs-setup]"]
  input: |
    {apiVersion: dragonflydb.io/v1alpha1, kind: Dragonfly, metadata: {name: sessions, namespace: shop}, spec: {replicas: 1}}
    ---
    {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: git}, spec: {values: {env: {REDIS_URL: "redis://sessions.shop.svc.cluster.local:6379"}}}}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: git}
    spec: {hostnames: [git.example.com], parentRefs: [{name: edge, namespace: infra}], rules: [{backendRefs: [{name: git-http, port: 3000}]}]}

- name: images reaches operators' fields and Helm values, and an old digest goes
  config: |
    kind: Preview
    name: pr-7
    from: shop
    images: ["registry.example.com/shop:3f2a1c"]
  contains:
  - {kind: Application, spec: {image: "registry.example.com/shop:3f2a1c"}}
  - kind: HelmRelease
    spec:
      values:
        web: {image: "registry.example.com/shop:3f2a1c"}
        worker: {image: {repository: registry.example.com/shop, tag: 3f2a1c}}
        cron: {image: {registry: registry.example.com, repository: shop, tag: 3f2a1c}}
        proxy: {image: {repository: nginx, tag: "1.27"}}
  lacks: ["sha256:"]
  input: |
    {apiVersion: example.test/v1, kind: Application, metadata: {name: api, namespace: shop}, spec: {image: "registry.example.com/shop:1.0"}}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web}
    spec:
      values:
        web: {image: "registry.example.com/shop:1.0"}
        worker: {image: {repository: registry.example.com/shop, tag: "1.0@sha256:0fa01a2b929e704c7a9300d23e7f52002ebd39e90996fb8bb63826aed92fa06f"}}
        cron: {image: {registry: registry.example.com, repository: shop}}
        proxy: {image: {repository: nginx, tag: "1.27"}}

- name: images reaches a variable or an argument that is the whole image with a tag
  config: |
    kind: Preview
    name: pr-7
    from: shop
    images: ["registry.example.com/shop:3f2a1c"]
  contains:
    kind: Pod
    spec:
      containers:
      - image: launcher
        args: [--image, "registry.example.com/shop:3f2a1c"]
        env:
        - {name: WORKER_IMAGE, value: "registry.example.com/shop:3f2a1c"}
        - {name: REPOSITORY, value: registry.example.com/shop}
        - {name: TOOLS_IMAGE, value: "registry.example.com/shop-tools:1.0"}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: launcher}
    spec:
      containers:
      - name: a
        image: launcher
        args: [--image, "registry.example.com/shop:1.0"]
        env:
        - {name: WORKER_IMAGE, value: "registry.example.com/shop:1.0"}
        - {name: REPOSITORY, value: registry.example.com/shop}
        - {name: TOOLS_IMAGE, value: "registry.example.com/shop-tools:1.0"}

- name: an image stays, though the app serves its registry's host
  config: *plain
  contains:
  - {kind: Ingress, spec: {rules: [{host: pr-7-git.example.com}]}}
  - {kind: Pod, spec: {containers: [{image: "git.example.com/tools/web:1"}]}}
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: git}, spec: {rules: [{host: git.example.com}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: "git.example.com/tools/web:1"}]}}

- name: a commonName does not pass 64 characters
  config: *plain
  contains: {kind: Certificate, spec: {dnsNames: [pr-7-customer-self-service-portal.europe-west.production.example.com]}}
  lacks:
  - '"commonName": "pr-7-customer-self-service-portal.europe-west.production.example.com"'
  - '"customer-self-service-portal.europe-west.production.example.com"'
  input: |
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{host: customer-self-service-portal.europe-west.production.example.com}]}}
    ---
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: web}
    spec:
      secretName: web-tls
      issuerRef: {kind: ClusterIssuer, name: acme}
      commonName: customer-self-service-portal.europe-west.production.example.com
      dnsNames: [customer-self-service-portal.europe-west.production.example.com]

- name: the old namespace is not taken from one stray object
  config: |
    kind: Preview
    name: pr-7
  error: ["[unknown-namespace]"]
  input: |
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: dashboard, namespace: monitoring}, data: {web.json: "{}"}}

- name: a name does not lead the copy into one of Kubernetes' own namespaces
  config: |
    kind: Preview
    name: kube-system
  error: [kube-system]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}}

- name: the old namespace does not stay in a query's regex in silence
  config: |
    kind: Preview
    name: pr-7
    from: monitoring
  error: ["[possible-reference]", ConfigMap/panel]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: panel}, data: {query: 'sum(up{job="web", namespace=~"monitoring|logging"})'}}

- name: Vault's own namespace is not the cluster's
  config: |
    kind: Preview
    name: pr-7
    from: shop
    accept: [outside-credentials]
  contains: {kind: Pod, metadata: {annotations: {vault.hashicorp.com/namespace: shop}}}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, annotations: {vault.hashicorp.com/agent-inject: "true", vault.hashicorp.com/role: web, vault.hashicorp.com/namespace: shop}}
    spec: {containers: [{name: a, image: shop}]}

- name: a Job keeps its name and its sync options, and gets the marks by which Argo CD and Flux replace it
  config: *plain
  again: true
  contains:
  - kind: Job
    metadata:
      name: seed
      annotations: {argocd.argoproj.io/sync-options: "Force=true,Replace=true", kustomize.toolkit.fluxcd.io/force: enabled}
  - {kind: Job, metadata: {name: warm, annotations: {argocd.argoproj.io/sync-options: "Validate=false,Force=true,Replace=true"}}}
  input: |
    {apiVersion: batch/v1, kind: Job, metadata: {name: seed}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: warm, annotations: {argocd.argoproj.io/sync-options: Validate=false}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}

- name: a hook does not get those marks
  config: *plain
  contains: [{kind: Job, metadata: {name: seed}}, {kind: Job, metadata: {name: warm}}]
  lacks: [sync-options, kustomize.toolkit.fluxcd.io/force]
  input: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: seed, annotations: {helm.sh/hook: post-install}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: warm, annotations: {argocd.argoproj.io/hook: PostSync}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: shop}]}}}

- name: a pod template gets a config-hash when the copy rewrites its settings
  # The hash's value is not fixed. The template has no annotations but that one.
  config: |
    kind: Preview
    name: pr-7
    from: shop
    set: {LOG_LEVEL: debug}
  again: true
  contains: {kind: Deployment, spec: {template: {metadata: {annotations: {}}}}}
  lacks: ['"annotations": {}']
  input: &settings |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {LOG_LEVEL: info}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: other}, data: {BANNER: sale}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop, envFrom: [{configMapRef: {name: app}}]}]}}

- name: it gets no config-hash when only settings that it does not use are rewritten
  config: |
    kind: Preview
    name: pr-7
    from: shop
    set: {BANNER: preview}
  contains: [{kind: ConfigMap, data: {BANNER: preview}}, {kind: Deployment}]
  lacks: [config-hash]
  input: *settings

- name: a claim template gets the preview's label, and keeps its name
  config: *alongside
  contains:
    kind: StatefulSet
    metadata: {name: pr-7-db}
    spec: {volumeClaimTemplates: [{metadata: {name: data, labels: {fn.krmkit.dev/preview: pr-7}}}]}
  input: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{name: a, image: postgres, volumeMounts: [{name: data, mountPath: /data}]}]}}
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]

# replicas, mirror and ttl
- name: replicas is a ceiling for Deployments and their autoscalers, and a budget that would block a drain goes
  config: |
    kind: Preview
    name: pr-7
    from: shop
    replicas: 1
  contains:
  - {kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}
  - {kind: Deployment, metadata: {name: idle}, spec: {replicas: 0}}
  - {kind: HorizontalPodAutoscaler, spec: {minReplicas: 1, maxReplicas: 1}}
  - {kind: StatefulSet, spec: {replicas: 3}}
  - {kind: Cluster, spec: {instances: 3}}
  - {kind: PodDisruptionBudget, metadata: {name: quorum}, spec: {minAvailable: 2}}
  lacks: [keep-two]
  input: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 6, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: shop}]}}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: idle}
    spec: {replicas: 0, selector: {matchLabels: {app: idle}}, template: {metadata: {labels: {app: idle}}, spec: {containers: [{name: a, image: shop}]}}}
    ---
    {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 3, maxReplicas: 20}}
    ---
    {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: keep-two}, spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: etcd}
    spec: {replicas: 3, selector: {matchLabels: {app: etcd}}, template: {metadata: {labels: {app: etcd}}, spec: {containers: [{name: a, image: etcd}]}}}
    ---
    {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: quorum}, spec: {minAvailable: 2, selector: {matchLabels: {app: etcd}}}}
    ---
    {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db}, spec: {instances: 3}}

- name: mirror writes stubs of the right type, so nothing is missing
  config: |
    kind: Preview
    name: pr-7
    from: shop
    mirror: {with: reflector, secrets: [regcred], configMaps: [flags]}
  again: true
  secret: ["[missing-object]"]
  contains:
  - kind: Secret
    type: kubernetes.io/dockerconfigjson
    metadata:
      name: regcred
      namespace: pr-7-shop
      labels: {fn.krmkit.dev/preview: pr-7}
      annotations: {reflector.v1.k8s.emberstack.com/reflects: shop/regcred, reflector.v1.k8s.emberstack.com/reflected-version: ""}
  - {kind: ConfigMap, metadata: {name: flags, namespace: pr-7-shop, annotations: {reflector.v1.k8s.emberstack.com/reflects: shop/flags}}}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec: {imagePullSecrets: [{name: regcred}], containers: [{name: a, image: shop, envFrom: [{configMapRef: {name: flags}}]}]}

- name: ttl marks the Namespace, and what deleting it would not reach
  config: |
    kind: Preview
    name: pr-7
    from: shop
    ttl: 72h
  again: true
  contains:
  - kind: Namespace
    metadata: &marks
      labels: {cleanup.kyverno.io/ttl: 72h}
      annotations: {janitor/ttl: 72h, k8s-ttl-controller.twin.sh/ttl: 72h}
  - {kind: ClusterRole, metadata: *marks}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}}
    ---
    {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}, rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]}

- name: "a Certificate's commonName does not outgrow 64 bytes"
  config: |
    kind: Preview
    name: pr-1234
  contains: {kind: Certificate, metadata: {namespace: pr-1234-shop}, spec: {secretName: web-tls}}
  lacks: ['"commonName": "pr-1234-storefront-checkout.eu-central', '"storefront-checkout.eu-central']
  input: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: web, namespace: shop}
    spec:
      secretName: web-tls
      issuerRef: {kind: ClusterIssuer, name: public}
      commonName: storefront-checkout.eu-central.customers.platform.example.com
      dnsNames: [storefront-checkout.eu-central.customers.platform.example.com]
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, namespace: shop}
    spec:
      tls: [{hosts: [storefront-checkout.eu-central.customers.platform.example.com], secretName: web-tls}]
      rules:
      - host: storefront-checkout.eu-central.customers.platform.example.com
        http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}

- name: "to accept the original's database is not to accept a migration of it"
  config: |
    kind: Preview
    name: pr-7
    accept: [{code: outside-state, address: pg.example.com}]
  error: ["[job-on-shared-state]", Job/migrate]
  secret: [open-sesame]
  input: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: shop}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: migrate
            image: shop:1
            env: [{name: DATABASE_URL, value: "postgres://shop:open-sesame@pg.example.com/shop"}]

- name: "a migration runs once the copy has a database of its own"
  config: |
    kind: Preview
    env: [PR]
    name: pr-${PR}
    set:
      DATABASE_URL: postgres://shop@previews.example.com/pr_${PR}
  env: {PR: "7"}
  contains:
    kind: Job
    metadata: {namespace: pr-7-shop}
    spec: {template: {spec: {containers: [{env: [{name: DATABASE_URL, value: "postgres://shop@previews.example.com/pr_7"}]}]}}}
  lacks: [pg.example.com]
  input: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: shop}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: migrate
            image: shop:1
            env: [{name: DATABASE_URL, value: "postgres://shop@pg.example.com/shop"}]

- name: "the host and the image in a HelmRelease's values are the copy's"
  config: |
    kind: Preview
    name: pr-7
    images: ["registry.example.com/shop:3f2a1c"]
  contains:
    kind: HelmRelease
    metadata: {namespace: pr-7-shop}
    spec:
      values:
        image: {repository: registry.example.com/shop, tag: 3f2a1c}
        ingress: {hosts: [{host: pr-7-shop.example.com}], tls: [{hosts: [pr-7-shop.example.com]}]}
        publicUrl: https://pr-7-shop.example.com/
  input: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: web, namespace: shop}
    spec:
      interval: 10m
      chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts, namespace: flux-system}}}
      values:
        image: {repository: registry.example.com/shop, tag: "1.0"}
        ingress:
          enabled: true
          hosts: [{host: shop.example.com}]
          tls: [{hosts: [shop.example.com]}]
        publicUrl: https://shop.example.com/

- name: "one replica, and no budget that would block a drain"
  config: |
    kind: Preview
    name: pr-7
    replicas: 1
  contains:
  - {kind: Deployment, spec: {replicas: 1}}
  - {kind: HorizontalPodAutoscaler, spec: {minReplicas: 1, maxReplicas: 1}}
  lacks: [PodDisruptionBudget]
  input: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 6, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "shop:1"}]}}}}
    ---
    {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: shop}, spec: {minReplicas: 3, maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
    ---
    {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: shop}, spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}}

- name: "all copies use one mirrored certificate and pull Secret, and ask for no certificate"
  config: |
    kind: Preview
    name: pr-7
    domain: preview.example.com
    mirror: {with: reflector, secrets: [regcred, previews-tls]}
    patches:
    - {select: {kind: Ingress}, at: "metadata.annotations.[cert-manager.io/cluster-issuer]", remove: true}
    - {select: {kind: Ingress}, at: spec.tls.*.secretName, set: previews-tls}
  contains:
  - {kind: Secret, metadata: {name: regcred, namespace: pr-7-shop, annotations: {reflector.v1.k8s.emberstack.com/reflects: shop/regcred}}}
  - {kind: Secret, metadata: {name: previews-tls, namespace: pr-7-shop, annotations: {reflector.v1.k8s.emberstack.com/reflects: shop/previews-tls}}}
  - {kind: Ingress, spec: {tls: [{hosts: [pr-7-shop.preview.example.com], secretName: previews-tls}]}}
  lacks: [cluster-issuer, web-tls]
  warn: ["[needs-setup]"]
  input: |
    {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {app: web}}, spec: {imagePullSecrets: [{name: regcred}], containers: [{name: web, image: "registry.example.com/shop:1"}]}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}, ports: [{port: 80}]}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, namespace: shop, annotations: {cert-manager.io/cluster-issuer: public}}
    spec:
      tls: [{hosts: [shop.example.com], secretName: web-tls}]
      rules:
      - {host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}

- name: "a copy gets a cookie of its own"
  config: |
    kind: Preview
    env: [PR]
    name: pr-${PR}
    domain: preview.example.net
    set:
      COOKIE_NAME: sid-${PR}
      COOKIE_DOMAIN: .preview.example.net
  env: {PR: "7"}
  contains:
  - {kind: ConfigMap, data: {COOKIE_NAME: sid-7, COOKIE_DOMAIN: .preview.example.net, COOKIE_PATH: /}}
  - {kind: Ingress, spec: {rules: [{host: pr-7-shop.preview.example.net}]}}
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop}, data: {COOKIE_NAME: sid, COOKIE_DOMAIN: .example.com, COOKIE_PATH: /}}
    ---
    {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80}]}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web, namespace: shop}, spec: {rules: [{host: shop.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}}


- name: a store is known by its connection string, its heading, its client, its name in a cloud or its volume
  config: *plain
  error:
  - database a.corp.example.com
  - database b.corp.example.com
  - database c.corp.example.com
  - database d.corp.example.com
  - database e.corp.example.com
  - database f.corp.example.com
  - file share g.corp.example.com
  - queue orders
  - queue receipts
  - queue events
  - database carts
  - bucket shop-media
  - bucket shop-exports
  - bucket shop-models
  - bucket shop-files
  secret: [sqs.eu-west-1, downloads, www.example.org]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      ConnectionStrings__Default: Host=a.corp.example.com;Database=shop;Username=shop
      DSN: host=b.corp.example.com user=shop
      CASSANDRA_CONTACT_POINTS: c.corp.example.com
      app.toml: |
        [database]
        host = "d.corp.example.com"
        [site]
        host = "www.example.org"
      settings.py: |
        DATABASES = {'default': {'ENGINE': 'django.db.backends.postgresql', 'HOST': 'e.corp.example.com'}}
      QUEUE_URL: https://sqs.eu-west-1.amazonaws.com/123456789012/orders
      RECEIPTS: arn:aws:sns:eu-west-1:123456789012:receipts
      EVENTS: projects/shop-prod/topics/events
      CARTS: arn:aws:dynamodb:eu-west-1:123456789012:table/carts
      MEDIA: https://s3.eu-west-1.amazonaws.com/shop-media
      EXPORTS: arn:aws:s3:::shop-exports
      TOOL: https://s3.amazonaws.com/downloads/tool.tar.gz
      MODELS: gs://shop-models
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: web, image: shop, command: [sh, -c, psql -h f.corp.example.com -f report.sql]}]
      volumes:
      - {name: a, nfs: {server: g.corp.example.com, path: /shop}}
      - {name: b, csi: {driver: gcsfuse.csi.storage.gke.io, volumeAttributes: {bucketName: shop-files}}}

- name: a store is known by its client, its URL or its key, however few dots its host has
  config: |
    kind: Preview
    name: pr-7
    mode: alongside
  error: [database orders.corp, cache sessions, database ledger, cache carts, queue events.corp]
  secret: [report, notes.txt]
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec:
      containers:
      - name: web
        image: shop
        command: [sh, -c, "psql -U shop -h orders.corp; redis-cli -h sessions flushall; du -h report; sort -h notes.txt"]
      - {name: client, image: shop, command: [mysql, -h, ledger]}
      - {name: worker, image: shop, args: ["redis://${ADDRESS:-carts}:6379", "a=1 kafka.brokers=events.corp"]}

- name: a socket, a home folder, a command and a user are no store
  config: |
    kind: Preview
    name: pr-7
    mode: alongside
  contains: {metadata: {name: pr-7-db}}
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: db, namespace: shop}
    spec:
      containers:
      - name: db
        image: postgres
        readinessProbe: {exec: {command: [pg_isready, -h, /var/run/postgresql]}}
        command:
        - sh
        - -c
        - |
          getent passwd postgres || adduser -S postgres -h /var/lib/postgresql
          psql -h /tmp; psql -h ./sock; redis-cli -h `hostname` ping
          du /var/lib/mysql -h --max-depth=1
          echo usage: psql -h HOST

- name: a store's name with no dot is found by whatever comes before it
  config: |
    kind: Preview
    name: pr-7
    mode: alongside
  error: [database aa, database bb, database cc, cache redis-dd, cache redis-ee, cache ff, bucket ggg, bucket hhh]
  secret: [pool]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app, namespace: shop}
    data:
      A: mongodb://x.example.com:1,aa/shop
      B: postgres://shop:a/b@bb/shop
      DSN: shop@tcp(cc)/shop
      D: exec 3<>/dev/tcp/redis-dd/6379
      wait.sh: getent hosts redis-ee
      f.conf: "[redis]\nhost ff\n"
      g.conf: "bucket ggg\n"
      H: s3://hhh/reports
      nginx.conf: "upstream pool {\n}\nredis_pass redis://pool;\n"

- name: a store at an IPv6 address is a store like any other
  config: |
    kind: Preview
    name: pr-7
    mode: alongside
  error: ["database fd00::1", "cache 2001:db8::2", "database fd00::3", "database fd00::4", "database fd00::5", "queue fd00::6"]
  secret: ["fd00::7", "fd00::8", "fd00::9", hunter22, "database fd00,", "database fe80"]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      MAIN: postgres://shop:hunter22@[fd00::1]/shop
      SESSIONS: "[2001:DB8::2]:6379"
      DB_HOST: fd00::3
      app.toml: |
        [database]
        host = "fd00::4"
      run.sh: psql -h fd00::5; psql -h fd00:5432::5; psql -h fe80::1
      KAFKA_BROKERS: "[fd00::6]:9093"
      REDIS_BIND: "[fd00::7]:6379"
      DOCS: http://[fd00::8]/
      DB_CLIENTS: fd00::9/128
      LOCAL: redis://[::1]:6379

- name: addresses replaces an IPv6 address with its brackets, and keeps those for another
  config: |
    kind: Preview
    name: pr-7
    addresses: {"fd00::1": previews.example.com, "fd00::2": "fd00::20"}
  contains: {data: {MAIN: "postgres://previews.example.com:5432/shop", CACHE: "redis://[fd00::20]:6379", REDIS_HOST: "fd00::20"}}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data: {MAIN: "postgres://[fd00::1]:5432/shop", CACHE: "redis://[fd00::2]:6379", REDIS_HOST: "fd00::2"}

- name: addresses gives a queue that has no host of its own a new name
  config: |
    kind: Preview
    name: pr-7
    addresses: {orders: orders-previews}
  contains: {data: {QUEUE_URL: "https://sqs.eu-west-1.amazonaws.com/123456789012/orders-previews", TABLE: orders}}
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data: {QUEUE_URL: "https://sqs.eu-west-1.amazonaws.com/123456789012/orders", TABLE: orders}

- name: a migration in an init container is given the store that its mounted file names
  config: |
    kind: Preview
    name: pr-7
    accept: [outside-state]
  error: ["Pod/web: spec.initContainers.0: this would run a pull request's code on the original's database db.example.com"]
  input: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {app.yaml: "database:\n  host: db.example.com\n"}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      initContainers: [{name: migration, image: shop, volumeMounts: [{name: config, mountPath: /etc/app}]}]
      containers: [{name: web, image: shop}]
      volumes: [{name: config, configMap: {name: app}}]

- name: the words of a placeholder for a password are not masked in the host
  config: *plain
  error: ["address: valkey.stores.svc.cluster.local"]
  input: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data: {CACHE: "redis://:${valkey_cluster_password}@valkey.stores.svc.cluster.local"}
