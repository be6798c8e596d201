apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: shop-previews
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
  - pullRequest:
      # Only pull requests that a maintainer has labelled: they can deploy whatever the project allows.
      # Argo CD deletes the Application, and all that it has made, when the pull request closes or loses the label.
      github:
        owner: example
        repo: shop
        labels: [preview]
        # Without a token the calls are anonymous, and soon pass GitHub's rate limit.
        tokenRef: {secretName: github-token, key: token}
      # By default Argo CD looks for a push or a close only every 30 minutes.
      requeueAfterSeconds: 120
  template:
    metadata:
      name: shop-pr-{{.number}}
    spec:
      # The project must allow the namespaces pr-*, and the kinds Namespace, ClusterRole and ClusterRoleBinding.
      project: previews
      source:
        repoURL: https://github.com/example/shop.git
        targetRevision: "{{.head_sha}}"
        path: app
        plugin:
          name: krmkit
          env:
          - {name: NAME, value: "pr-{{.number}}"}
          - {name: IMAGES, value: "registry.example.com/shop:{{.head_sha}}"}
      destination: {server: "https://kubernetes.default.svc", namespace: "pr-{{.number}}-shop"}
      syncPolicy:
        automated: {prune: true}
