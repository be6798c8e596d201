resources: [workloads.yaml]
transformers: [patch.yaml]
