apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/version: "1.10"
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
      - image: registry.example.com:5000/shop:1.10
        name: app
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/version: 17.2-alpine
  name: db
spec:
  selector:
    matchLabels:
      app: db
  template:
    metadata:
      labels:
        app: db
    spec:
      containers:
      - image: postgres:17.2-alpine
        name: db
