resources: [shop.yaml]
