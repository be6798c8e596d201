apiVersion: batch/v1
kind: CronJob
metadata:
  name: export
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: export
            image: registry.example.com/export:1.4
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: shop
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
      - name: shop
        image: registry.example.com/shop:2.1
        env:
        - {name: LOG, value: info}
        resources:
          requests: {cpu: "2"}
