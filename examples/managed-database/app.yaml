apiVersion: v1
kind: ConfigMap
metadata: {name: orders}
data:
  DB_HOST: orders.c9x2.eu-west-1.rds.amazonaws.com
  DB_NAME: orders
  SMTP_HOST: smtp.example.com
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: orders}
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: production/orders}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  replicas: 4
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      containers:
      - name: orders
        image: registry.example.com/orders:5.2
        envFrom: [{configMapRef: {name: orders}}, {secretRef: {name: orders}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: migrate
        image: registry.example.com/orders:5.2
        args: [db, prepare]
        envFrom: [{configMapRef: {name: orders}}, {secretRef: {name: orders}}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: reminders}
spec:
  schedule: 0 7 * * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: reminders
            image: registry.example.com/orders:5.2
            args: [send-reminders]
            envFrom: [{configMapRef: {name: orders}}, {secretRef: {name: orders}}]
