# Flux, from fluxcd/helm-controller, fluxcd/kustomize-controller and the CRDs of its other controllers.

- in: HelmRelease.helm.toolkit.fluxcd.io
  references:
  - {path: "spec/{chart/spec/sourceRef,chartRef}/name", namespace: namespace}
  - {path: spec/valuesFrom/name}
  - {path: spec/dependsOn/name, to: HelmRelease.helm.toolkit.fluxcd.io, namespace: namespace}
  - {path: spec/serviceAccountName, to: ServiceAccount.}
  - {path: "spec/**/secretRef/name", to: Secret.}
  - {path: "spec/{targetNamespace,storageNamespace}", to: Namespace.}
  # Most charts name their Service after the release, which by default has this object's name.
  makes: [{kind: Service., names: <name>, perhaps: true, unless: {spec/releaseName: "*", spec/values/fullnameOverride: "*"}}]
  helmValues: [{path: spec/values, namespace: /spec/targetNamespace}]
  yamlFiles: spec/postRenderers/kustomize/patches/patch
  ignores: spec/{releaseName,postRenderers,driftDetection}
  claims:
  # A release is its name in the namespace that stores it. By default that name starts with the target namespace.
  - {what: Helm release, path: spec/releaseName, namespaced: true, unless: {storageNamespace: "*"}}
  - {what: Helm release, path: metadata/name, with: [/spec/targetNamespace], namespaced: true, unless: {/spec/releaseName: "*", /spec/storageNamespace: "*"}}
  - {what: Helm release, path: spec/releaseName, with: [storageNamespace], when: {storageNamespace: "*"}}
  - {what: Helm release, path: metadata/name, with: [/spec/targetNamespace, /spec/storageNamespace], when: {/spec/storageNamespace: "*"}, unless: {/spec/releaseName: "*"}}
  # Two releases of one name, or with one fullnameOverride, would own the same objects.
  - {what: installed release, path: spec/releaseName, with: [targetNamespace], when: {targetNamespace: "*"}}
  - {what: installed release, path: metadata/name, with: [/spec/targetNamespace], when: {/spec/targetNamespace: "*"}, unless: {/spec/releaseName: "*"}}
  - {what: name for a chart's objects, path: spec/values/fullnameOverride, with: [/spec/targetNamespace], namespaced: true}
  makesUnseen: [metadata/name, spec/releaseName, spec/values/fullnameOverride]
# A HelmRelease reads this key under `valuesFrom`, unless it names another.
- in: "{ConfigMap,Secret}."
  helmValues: [{path: "{data,stringData}/values.yaml"}]
- in: Kustomization.kustomize.toolkit.fluxcd.io
  yamlFiles: spec/patches/patch
- in: Kustomization.kustomize.toolkit.fluxcd.io
  at: spec
  references:
  - {path: sourceRef/name, namespace: namespace}
  - {path: healthChecks/name, namespace: namespace, optional: true}
  - {path: postBuild/substituteFrom/name}
  - {path: dependsOn/name, to: Kustomization.kustomize.toolkit.fluxcd.io, namespace: namespace}
  - {path: serviceAccountName, to: ServiceAccount.}
  - {path: "**/secretRef/name", to: Secret.}
  - {path: targetNamespace, to: Namespace.}
  deploysTo: /spec/targetNamespace
  # These are about the objects that it builds.
  ignores: "{patches,images,ignore}"
- in: ["{GitRepository,OCIRepository,HelmRepository,HelmChart,Bucket}.source.toolkit.fluxcd.io", "{ImageRepository,ImageUpdateAutomation}.image.toolkit.fluxcd.io", "{Provider,Receiver}.notification.toolkit.fluxcd.io"]
  references: [{path: "spec/**/name", under: "{secretRef,certSecretRef,proxySecretRef}", to: Secret.}]
- in: ["{GitRepository,OCIRepository,Bucket}.source.toolkit.fluxcd.io", ImageRepository.image.toolkit.fluxcd.io]
  references: [{path: spec/serviceAccountName, to: ServiceAccount.}]
- in: GitRepository.source.toolkit.fluxcd.io
  references: [{path: spec/include/repository/name, to: GitRepository.source.toolkit.fluxcd.io}]
  ignores: spec/ref
- in: HelmChart.source.toolkit.fluxcd.io
  references: [{path: spec/sourceRef/name}]
- in: Bucket.source.toolkit.fluxcd.io
  ignores: spec/bucketName
- in: ImageUpdateAutomation.image.toolkit.fluxcd.io
  references: [{path: spec/sourceRef/name, to: GitRepository.source.toolkit.fluxcd.io, namespace: namespace}]
  ignores: spec/git/{checkout,commit/author}
- in: Receiver.notification.toolkit.fluxcd.io
  references: [{path: spec/resources/name, namespace: namespace}]
- in: Alert.notification.toolkit.fluxcd.io
  references:
  - {path: spec/providerRef/name, to: Provider.notification.toolkit.fluxcd.io}
  - {path: spec/eventSources/name, namespace: namespace}
- in: ImagePolicy.image.toolkit.fluxcd.io
  references: [{path: spec/imageRepositoryRef/name, to: ImageRepository.image.toolkit.fluxcd.io, namespace: namespace}]
- in: placeholders
  disabledBy:
    metadata/labels/kustomize.toolkit.fluxcd.io\/substitute: disabled
    metadata/annotations/kustomize.toolkit.fluxcd.io\/substitute: disabled
- in: Alert.notification.toolkit.fluxcd.io
  purpose: alert
- in: Provider.notification.toolkit.fluxcd.io
  purpose: destination
# A Job's pods cannot change, so it has to be replaced. A hook is made anew by its own tool.
- in: Job.batch
  marks:
  - set: {kustomize.toolkit.fluxcd.io/force: enabled}
    unless: {metadata/annotations/helm.sh\/hook: "*", metadata/annotations/argocd.argoproj.io\/hook: "*"}
