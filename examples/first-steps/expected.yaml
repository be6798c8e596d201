apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app: shop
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
      - image: shop:1.10
        name: shop
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop
spec:
  dnsNames:
  - qa-shop.example.com
  - qa-api.example.com
  issuerRef:
    kind: ClusterIssuer
    name: letsencrypt
  secretName: shop-tls
