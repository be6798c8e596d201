apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    branch: feature-new-cart
    version: "1.10"
  name: shop
spec:
  replicas: 3
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
      - image: registry.example.com/shop
        name: shop
