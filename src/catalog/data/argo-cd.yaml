# Argo CD, from argoproj/argo-cd.

- in: Application.argoproj.io
  references:
  # A project is in Argo CD's own namespace, and an Application may be in another.
  - {path: spec/project, to: AppProject.argoproj.io, anywhere: true}
  - {path: spec/destination/namespace, to: Namespace.}
  deploysTo: /spec/destination/namespace
  helmValues: [{path: "spec/{source,sources}/helm/{values,valuesObject}", namespace: /spec/destination/namespace}]
  yamlFiles: "spec/{source,sources}/{helm/values,kustomize/patches/patch}"
  # These are about the objects that it deploys, and the cluster that it deploys to.
  ignores: "{operation,spec/ignoreDifferences,spec/info,spec/destination,spec/source,spec/sources,spec/sourceHydrator}"
- in: ApplicationSet.argoproj.io
  yamlFiles: "spec/template/spec/{source,sources}/helm/values"
  references:
  - {path: spec/template/spec/project, to: AppProject.argoproj.io, anywhere: true}
  - {path: spec/template/spec/destination/namespace, to: Namespace.}
  deploysTo: /spec/template/spec/destination/namespace
  ignores: spec/template
- in: AppProject.argoproj.io
  fixed: [{names: default}]
  references: [{path: "spec/{destinations/namespace,sourceNamespaces}", to: Namespace.}]
  ignores: spec
- in: ConfigMap.
  fixed: [{names: "argocd-{cm,rbac-cm,ssh-known-hosts-cm,tls-certs-cm,gpg-keys-cm,notifications-cm}"}]
- in: Secret.
  fixed: [{names: "argocd-{secret,server-tls,notifications-secret}"}]
# Argo CD would leave an object with these options behind when the copy is deleted.
- in: "*"
  drops: [{path: metadata/annotations/argocd.argoproj.io\/sync-options, words: "{Delete,Prune}={false,confirm}"}]
# A Job's pods cannot change, so it has to be replaced. A hook is made anew by its own tool.
- in: Job.batch
  marks:
  - add: {argocd.argoproj.io/sync-options: "Force=true,Replace=true"}
    unless: {metadata/annotations/helm.sh\/hook: "*", metadata/annotations/argocd.argoproj.io\/hook: "*"}
