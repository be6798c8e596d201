namespace: orders
resources: [app.yaml]
transformers: [preview.yaml]
