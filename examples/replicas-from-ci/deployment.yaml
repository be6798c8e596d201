apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels:
    branch: ${BRANCH|slug}
    version: ${VERSION} # stays the string "1.10"
spec:
  replicas: ${REPLICAS:-2} # becomes a number
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
      - {name: shop, image: registry.example.com/shop}
