apiVersion: v1
kind: Namespace
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: pr-7-orders
---
apiVersion: v1
data:
  DB_HOST: previews.c9x2.eu-west-1.rds.amazonaws.com
  DB_NAME: orders_pr_7
  SMTP_HOST: smtp.example.com
kind: ConfigMap
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: orders
  namespace: pr-7-orders
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: orders
  namespace: pr-7-orders
spec:
  replicas: 1
  selector:
    matchLabels:
      app: orders
  template:
    metadata:
      annotations:
        fn.krmkit.dev/config-hash: d42378b622461228
      labels:
        app: orders
        fn.krmkit.dev/preview: pr-7
    spec:
      containers:
      - env:
        - name: DB_NAME
          value: orders_pr_7
        envFrom:
        - configMapRef:
            name: orders
        - secretRef:
            name: orders
        image: registry.example.com/orders:3f2a1c
        name: orders
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: reminders
  namespace: pr-7-orders
spec:
  jobTemplate:
    spec:
      template:
        metadata:
          annotations:
            fn.krmkit.dev/config-hash: d42378b622461228
          labels:
            fn.krmkit.dev/preview: pr-7
        spec:
          containers:
          - args:
            - send-reminders
            env:
            - name: DB_NAME
              value: orders_pr_7
            envFrom:
            - configMapRef:
                name: orders
            - secretRef:
                name: orders
            image: registry.example.com/orders:3f2a1c
            name: reminders
          restartPolicy: Never
  schedule: 0 7 * * *
  suspend: true
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Force=true,Replace=true
    kustomize.toolkit.fluxcd.io/force: enabled
  labels:
    fn.krmkit.dev/preview: pr-7
  name: migrate
  namespace: pr-7-orders
spec:
  template:
    metadata:
      annotations:
        fn.krmkit.dev/config-hash: d42378b622461228
      labels:
        fn.krmkit.dev/preview: pr-7
    spec:
      containers:
      - args:
        - db
        - prepare
        env:
        - name: DB_NAME
          value: orders_pr_7
        envFrom:
        - configMapRef:
            name: orders
        - secretRef:
            name: orders
        image: registry.example.com/orders:3f2a1c
        name: migrate
      restartPolicy: Never
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: orders
  namespace: pr-7-orders
spec:
  dataFrom:
  - extract:
      key: previews/orders
  secretStoreRef:
    kind: ClusterSecretStore
    name: vault
