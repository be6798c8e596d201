apiVersion: batch/v1
kind: CronJob
metadata:
  name: export
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - env:
            - name: SSL_CERT_DIR
              value: /etc/company-ca
            image: registry.example.com/export:1.4
            name: export
            resources:
              requests:
                cpu: 100m
            volumeMounts:
            - mountPath: /etc/company-ca
              name: company-ca
              readOnly: true
          restartPolicy: Never
          volumes:
          - configMap:
              name: company-ca
            name: company-ca
  schedule: 0 3 * * *
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
      - env:
        - name: LOG
          value: info
        - name: SSL_CERT_DIR
          value: /etc/company-ca
        image: registry.example.com/shop:2.1
        name: shop
        resources:
          requests:
            cpu: "2"
        volumeMounts:
        - mountPath: /etc/company-ca
          name: company-ca
          readOnly: true
      volumes:
      - configMap:
          name: company-ca
        name: company-ca
