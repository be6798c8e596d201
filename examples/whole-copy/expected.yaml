apiVersion: v1
kind: Namespace
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
    pod-security.kubernetes.io/enforce: baseline
  name: pr-7-shop
---
apiVersion: v1
data:
  DATABASE_URL: postgres://shop@db.pr-7-shop.svc:5432/shop
  PAYMENTS_URL: https://api.payments.example.org/v2
  PUBLIC_URL: https://pr-7-shop.example.com
kind: ConfigMap
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: web
  namespace: pr-7-shop
---
apiVersion: v1
kind: Service
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: db
  namespace: pr-7-shop
spec:
  clusterIP: None
  ports:
  - port: 5432
  selector:
    app: db
---
apiVersion: v1
kind: Service
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: web
  namespace: pr-7-shop
spec:
  ports:
  - name: http
    port: 80
    targetPort: 8080
  selector:
    app: web
  type: NodePort
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: web
  namespace: pr-7-shop
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      annotations:
        fn.krmkit.dev/config-hash: 59c2a77056953fc9
      labels:
        app: web
        fn.krmkit.dev/preview: pr-7
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: web
        image: registry.example.com/shop:3f2a1c
        name: web
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    fn.krmkit.dev/preview: pr-7
  name: db
  namespace: pr-7-shop
spec:
  selector:
    matchLabels:
      app: db
  serviceName: db
  template:
    metadata:
      labels:
        app: db
        fn.krmkit.dev/preview: pr-7
    spec:
      containers:
      - image: postgres:17
        name: db
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    cert-manager.io/cluster-issuer: letsencrypt
  labels:
    fn.krmkit.dev/preview: pr-7
  name: web
  namespace: pr-7-shop
spec:
  rules:
  - host: pr-7-shop.example.com
    http:
      paths:
      - backend:
          service:
            name: web
            port:
              name: http
        path: /
        pathType: Prefix
  tls:
  - hosts:
    - pr-7-shop.example.com
    secretName: web-tls
