resources: [app]
transformers: [hosts.yaml, labels.yaml, from-ci.yaml]
