# Kubernetes' own kinds, from kubernetes/api and external-provisioner. Their scopes are in kubernetes.txt.

# Pods.
- in: pod
  includes:
  - {part: container, at: "{containers,initContainers}"}
  - {part: container, at: ephemeralContainers, unknownToKustomize: true}
  - {part: volume, at: volumes}
  references:
  - {path: imagePullSecrets, to: Secret., kustomize: "{Pod,PodTemplate,Deployment,ReplicaSet,DaemonSet,StatefulSet,Job,CronJob}"}
  - {path: serviceAccountName, to: ServiceAccount., kustomize: &k "{Pod,Deployment,ReplicationController,DaemonSet,StatefulSet,Job,CronJob}"}
  - {path: serviceAccount, to: ServiceAccount.}
  - {path: priorityClassName, to: PriorityClass, kustomize: *k}
  - {path: runtimeClassName, to: RuntimeClass}
  - {path: subdomain, to: Service., optional: true}
  - {path: resourceClaims/resourceClaimName, to: ResourceClaim}
  - {path: resourceClaims/resourceClaimTemplateName, to: ResourceClaimTemplate}
- in: pod
  includes: [{part: scheduling}]
  references: [{path: ../metadata/namespace, to: Namespace., when: {../../template: "*"}}]
  ignores: "{hostname,hostAliases,dnsConfig,nodeName,schedulerName}"
  claims:
  - {what: host port, path: containers/ports/containerPort, with: [protocol], when: {../../hostNetwork: "true"}}
- in: scheduling
  references:
  - {path: "affinity/{podAffinity,podAntiAffinity}/**/namespaces", to: Namespace.}
  selects:
  - {path: "affinity/{podAffinity,podAntiAffinity}/**/labelSelector", namespaces: namespaces, namespaceSelector: namespaceSelector, peers: true}
  - {path: "affinity/{podAffinity,podAntiAffinity}/**/namespaceSelector", of: Namespace., peers: true}
  - {path: topologySpreadConstraints/labelSelector, peers: true, required: true}
- in: container
  references:
  - path: "{env/valueFrom/configMapKeyRef,envFrom/configMapRef}/name"
    to: ConfigMap.
    kustomize: &k "{Pod,PodTemplate,Deployment,ReplicaSet,DaemonSet,StatefulSet,Job,CronJob}"
  - {path: "{env/valueFrom/secretKeyRef,envFrom/secretRef}/name", to: Secret., kustomize: *k}
  claims:
  - {what: host port, path: ports/hostPort, with: [protocol], pickedAnew: true, consequence: what calls the node there still reaches the original}
- in: volume
  includes: [{part: claim, at: ephemeral/volumeClaimTemplate/spec}]
  references:
  - path: "{,projected/sources/}configMap/name"
    to: ConfigMap.
    kustomize: &k "{Pod,PodTemplate,Deployment,ReplicaSet,DaemonSet,StatefulSet,Job,CronJob}"
  - {path: "{secret/secretName,projected/sources/secret/name}", to: Secret., kustomize: *k}
  - {path: projected/sources/clusterTrustBundle/name, to: ClusterTrustBundle}
  - {path: "{*/secretRef/name,csi/nodePublishSecretRef/name,azureFile/secretName}", to: Secret.}
  - {path: glusterfs/endpoints, to: Endpoints.}
  - path: persistentVolumeClaim/claimName
    to: PersistentVolumeClaim.
    kustomize: "{Pod,Deployment,ReplicationController,DaemonSet,StatefulSet,Job,CronJob}"
  claims:
  - {what: host path, path: hostPath/path, whenWritten: true}
  - {what: NFS folder, path: nfs/path, with: [server], whenWritten: true}
  - {what: disk, path: "{gcePersistentDisk/pdName,awsElasticBlockStore/volumeID,azureDisk/diskURI,cinder/volumeID}", whenWritten: true}
  - {what: volume claim, path: persistentVolumeClaim/claimName, namespaced: true, whenWritten: true}
- in: claim
  references:
  - {path: storageClassName, to: StorageClass}
  - {path: volumeAttributesClassName, to: VolumeAttributesClass}
  - {path: dataSource/name}
  - {path: dataSourceRef/name, namespace: namespace}
- in: claim
  references:
  - {path: volumeName, to: PersistentVolume.}
  - {path: ../metadata/annotations/volume.beta.kubernetes.io\/storage-class, to: StorageClass}
  selects: [{path: selector, of: PersistentVolume.}]
  claims:
  - {what: volume, path: volumeName, pickedAnew: true, consequence: 'the cluster has to provide another, which will be empty'}

# The labels that hold a name, wherever a selector requires one.
- in: labels
  references:
  - {key: kubernetes.io/metadata.name, to: Namespace.}
  - {key: statefulset.kubernetes.io/pod-name, to: Pod.}
  - {key: "{,batch.kubernetes.io/}job-name", to: Job.batch}

# What holds in any custom kind, wherever no entry for that kind says more.
- in: custom
  includes:
  - {part: pod, at: "**/{containers,initContainers}/.."}
  references:
  - {path: "**/name", when: {kind: "*"}, mayMake: true}
  - {path: "**/name", under: "{secretRef,secretKeyRef}", to: Secret.}
  - {path: "**/name", under: "{configMapRef,configMapKeyRef}", to: ConfigMap.}
  - {path: "**/secretName", to: Secret., mayMake: true}
  - {path: "**/serviceAccountName", to: ServiceAccount.}
  - {path: "**/claimName", to: PersistentVolumeClaim.}
  selects: [{path: "**/matchLabels/..", peers: true}]
  ignores: status

# Workloads.
- in: Pod.
  includes: [{part: pod, at: spec}]
- in: PodTemplate.
  includes: [{part: pod, at: template/spec}]
- in: "{Deployment,ReplicaSet,ReplicationController,DaemonSet,StatefulSet,Job}"
  includes: [{part: pod, at: spec/template/spec}]
  selects: [{path: spec/selector, needsTerms: true}]
- in: CronJob
  limit: {length: 52, syntax: subdomain, reason: its Jobs add 11 characters to it}
  includes: [{part: pod, at: spec/jobTemplate/spec/template/spec}]
  selects: [{path: spec/jobTemplate/spec/selector, needsTerms: true}]
- in: Job
  limit: {length: 63, syntax: subdomain, reason: its pods have it as a label}
- in: Job.batch
  makes:
  - {kind: Pod., labels: {job-name: <name>, batch.kubernetes.io/job-name: <name>}, labelsAt: spec/template/metadata/labels}
  - kind: Pod.
    names: <name>-<n>
    when: {spec/completionMode: Indexed}
    count: spec/completions
    limit: {length: 63, syntax: label, reason: it is a host name}
- in: StatefulSet
  limit: {length: 52, syntax: label, reason: its pods have it as a label with 11 more characters}
  includes: [{part: claim, at: spec/volumeClaimTemplates/spec}]
  references:
  - {path: spec/serviceName, to: Service., optional: true, kustomize: StatefulSet}
  - {path: spec/volumeClaimTemplates/spec/storageClassName, to: StorageClass, kustomize: StatefulSet}
  makes:
  - kind: Pod.
    names: <name>-<n>
    count: spec/replicas
    first: spec/ordinals/start
    labels: {statefulset.kubernetes.io/pod-name: <name>-<n>, apps.kubernetes.io/pod-index: <n>}
    labelsAt: spec/template/metadata/labels
- in: StatefulSet
  makes:
  - {kind: PersistentVolumeClaim., names: <each>-<name>-<n>, each: spec/volumeClaimTemplates/metadata/name, count: spec/replicas}
- in: HorizontalPodAutoscaler
  references:
  - {path: spec/scaleTargetRef/name, kustomize: HorizontalPodAutoscaler}
  - {path: spec/metrics/object/describedObject/name}
  claims: [{what: scaled workload, path: spec/scaleTargetRef/name, namespaced: true}]
- in: PodDisruptionBudget.policy
  selects: [{path: spec/selector, required: true}]
  exclusive: none of them can be evicted, and a drain never ends
  governs: {unless: {spec/selector/matchLabels: "*", spec/selector/matchExpressions: "*"}}

# Networking.
- in: Service.
  limit: {length: 63, syntax: letterFirst, reason: it is a DNS label}
  selects: [{path: spec/selector, needsTerms: true, required: true}]
  makes: [{kind: Endpoints., names: <name>, pairs: true}]
  includes: [{part: service}]
- in: service
  claims:
  - {what: node port, pickedAnew: true, path: "spec/{ports/nodePort,healthCheckNodePort}"}
  - {what: cluster IP, pickedAnew: true, path: "spec/{clusterIP,clusterIPs}", unless: {clusterIP: None}}
  - {what: IP address, pickedAnew: true, path: "spec/{loadBalancerIP,externalIPs}"}
- in: Endpoints.
  references: [{path: subsets/addresses/targetRef/name, optional: true}]
- in: EndpointSlice
  references:
  - {path: metadata/labels/kubernetes.io\/service-name, to: Service.}
  - {path: endpoints/targetRef/name, optional: true}
- in: Ingress
  at: spec
  references:
  # With this port, an AWS load balancer takes the name for that of an annotation.
  - {path: "{rules/http/paths/backend,defaultBackend}/service/name", to: Service., port: port, unless: {port/name: use-annotation}, kustomize: Ingress}
  - {path: "{rules/http/paths/backend,backend}/serviceName", to: Service., port: servicePort, unless: {servicePort: use-annotation}, kustomize: Ingress}
  - {path: "{rules/http/paths/backend,defaultBackend}/resource/name"}
  - {path: tls/secretName, to: Secret., kustomize: Ingress}
  - {path: ingressClassName, to: IngressClass}
  serves:
  - {path: rules/host, routes: true, paths: http/paths/path}
  - {path: tls/hosts, certifies: true}
- in: Ingress
  class: [spec/ingressClassName, metadata/annotations/kubernetes.io\/ingress.class]
  servesAll:
  - {path: spec/rules, unless: {host: "*"}, paths: http/paths/path, hostAt: [host]}
  - {path: spec, when: {defaultBackend: "*"}, unless: {rules: "*"}, hostAt: [rules, "-", host]}
- in: Ingress
  takes:
    classes: [spec/ingressClassName, metadata/annotations/kubernetes.io\/ingress.class]
    each: spec/rules
    hosts: host
    needsHostIn: [alb, gce*, tailscale, openshift*]
    rules: http/paths
    terms: [path, pathType]
    defaults: [path=/, "pathType={Prefix,ImplementationSpecific}"]
    marks:
    - alb.ingress.kubernetes.io/{conditions.*,listen-ports,scheme}
    - traefik.ingress.kubernetes.io/router.{entrypoints,tls}
    - konghq.com/{headers.*,methods,protocols,snis}
    - zalando.org/skipper-predicate
    - haproxy.org/route-acl
    - haproxy-ingress.github.io/http-header-match*
- in: IngressClass
  references: [{path: spec/parameters/name}]
- in: NetworkPolicy.networking.k8s.io
  includes: [{part: peer, at: "spec/{ingress/from,egress/to}"}]
  selects: [{path: spec/podSelector, required: true}]
  governs: {unless: {spec/podSelector/matchLabels: "*", spec/podSelector/matchExpressions: "*"}}
- in: peer
  selects:
  - {path: podSelector, namespaceSelector: namespaceSelector, peers: true}
  - {path: namespaceSelector, of: Namespace., peers: true}

# Storage.
- in: PersistentVolumeClaim.
  includes: [{part: claim, at: spec}]
  references:
  - {path: spec/volumeName, to: PersistentVolume., kustomize: PersistentVolumeClaim}
  - {path: spec/storageClassName, to: StorageClass, kustomize: PersistentVolumeClaim}
- in: PersistentVolume.
  at: spec
  references:
  - {path: storageClassName, to: StorageClass, kustomize: PersistentVolume}
  - {path: volumeAttributesClassName, to: VolumeAttributesClass}
  - {path: claimRef/name, to: PersistentVolumeClaim., optional: true}
  - {path: azureFile/secretName, to: Secret., namespace: secretNamespace, kustomize: PersistentVolume}
  - {path: "*/secretRef/name", to: Secret.}
  - {path: "csi/{controllerExpand,controllerPublish,nodeExpand,nodePublish,nodeStage}SecretRef/name", to: Secret.}
- in: "{PersistentVolume,PersistentVolumeClaim}."
  references: [{path: metadata/annotations/volume.beta.kubernetes.io\/storage-class, to: StorageClass}]
- in: PersistentVolume.
  claims:
  - {what: disk, path: spec/csi/volumeHandle, with: [driver]}
  - {what: NFS folder, path: spec/nfs/path, with: [server]}
  - {what: host path, path: "spec/{hostPath,local}/path"}
- in: StorageClass
  at: parameters
  references:
  - {path: secretName, to: Secret., namespace: secretNamespace, kustomize: StorageClass}
  - {path: adminSecretName, to: Secret., namespace: adminSecretNamespace, kustomize: StorageClass}
  - {path: userSecretName, to: Secret., namespace: userSecretNamespace, kustomize: StorageClass}
  - {path: secretRef, to: Secret., kustomize: StorageClass}
- in: StorageClass
  at: parameters
  references:
  - {path: csi.storage.k8s.io\/secret-name, to: Secret., namespace: csi.storage.k8s.io\/secret-namespace}
  - {path: csi.storage.k8s.io\/provisioner-secret-name, to: Secret., namespace: csi.storage.k8s.io\/provisioner-secret-namespace}
  - {path: csi.storage.k8s.io\/controller-publish-secret-name, to: Secret., namespace: csi.storage.k8s.io\/controller-publish-secret-namespace}
  - {path: csi.storage.k8s.io\/controller-expand-secret-name, to: Secret., namespace: csi.storage.k8s.io\/controller-expand-secret-namespace}
  - {path: csi.storage.k8s.io\/controller-modify-secret-name, to: Secret., namespace: csi.storage.k8s.io\/controller-modify-secret-namespace}
  - {path: csi.storage.k8s.io\/node-stage-secret-name, to: Secret., namespace: csi.storage.k8s.io\/node-stage-secret-namespace}
  - {path: csi.storage.k8s.io\/node-publish-secret-name, to: Secret., namespace: csi.storage.k8s.io\/node-publish-secret-namespace}
  - {path: csi.storage.k8s.io\/node-expand-secret-name, to: Secret., namespace: csi.storage.k8s.io\/node-expand-secret-namespace}

# Accounts and access.
- in: ServiceAccount.
  references:
  - {path: imagePullSecrets, to: Secret., kustomize: ServiceAccount}
  - {path: secrets, to: Secret., optional: true}
  fixed: [{names: default, inEveryNamespace: true}]
  governs: {when: {metadata/name: default}}
  trustedBy: metadata/annotations/{eks.amazonaws.com\/role-arn,iam.gke.io\/gcp-service-account,azure.workload.identity\/client-id}
- in: Secret.
  references: [{path: metadata/annotations/kubernetes.io\/service-account.name, to: ServiceAccount.}]
  fixed: [{when: {type: bootstrap.kubernetes.io/token}, andNamespace: true}]
  filledWhen: {type: kubernetes.io/service-account-token}
- in: ConfigMap.
  fixed: [{names: kube-root-ca.crt, inEveryNamespace: true}]
# The API's proxy takes a scheme before the name and a port after it, and a rule must spell both as the client does.
- in: "{Role,ClusterRole}"
  references:
  - path: rules/resourceNames
    when: {resources: "{services,pods}/proxy"}
    form: rule
    kustomize: "{Role,ClusterRole}"
    spelled: [<name>, "http:<name>:<any>", "https:<name>:<any>", "http:<name>", "https:<name>", "<name>:<any>"]
- in: "{Role,ClusterRole}"
  limit: {syntax: segment}
  references: [{path: rules/resourceNames, form: rule, kustomize: "{Role,ClusterRole}"}]
- in: ClusterRole
  selects: [{path: aggregationRule/clusterRoleSelectors, of: ClusterRole}]
- in: "{RoleBinding,ClusterRoleBinding}"
  references:
  - {path: subjects/name, when: {kind: User}, to: ServiceAccount., spelled: ["system:serviceaccount:<namespace>:<name>"]}
  - {path: subjects/name, when: {kind: Group}, to: Namespace., spelled: ["system:serviceaccounts:<name>"]}
- in: "{RoleBinding,ClusterRoleBinding}"
  limit: {syntax: segment}
  references: [{path: "{roleRef,subjects}/name", kustomize: "{RoleBinding,ClusterRoleBinding}"}]

# The cluster.
- in: "*"
  references: [{path: metadata/ownerReferences/name, optional: true}]
- in: "{Namespace,CustomResourceDefinition,APIService.apiregistration.k8s.io}"
  fixed: [{}]
- in: Namespace.
  limit: {length: 63, syntax: label, reason: it is a DNS label}
  references: [{path: metadata/labels/kubernetes.io\/metadata.name, to: Namespace.}]
- in: "{CSIDriver.storage.k8s.io,CSINode.storage.k8s.io,Node.}"
  fixed: [{}]
- in: PriorityClass.scheduling.k8s.io
  fixed: [{names: system-*}]
- in: "{ResourceQuota,LimitRange}."
  governs: {}
- in: PodSecurityPolicy
  isRemoved: true
  clusterScoped: true
- in: Node.
  references: [{path: spec/configSource/configMap/name, to: ConfigMap., kustomize: Node}]
- in: "{ValidatingWebhookConfiguration,MutatingWebhookConfiguration}"
  references:
  - {path: webhooks/clientConfig/service/name, to: Service., port: port, kustomize: "{Validating,Mutating}WebhookConfiguration"}
  includes: [{part: admission, at: webhooks}]
- in: "{ValidatingAdmissionPolicy,MutatingAdmissionPolicy}"
  includes: [{part: admission, at: spec/matchConstraints}]
- in: "{ValidatingAdmissionPolicyBinding,MutatingAdmissionPolicyBinding}"
  includes: [{part: admission, at: spec/matchResources}]
  references: [{path: spec/paramRef/name, form: parameter}]
- in: admission
  selects:
  - {path: namespaceSelector, of: Namespace., peers: true}
  - {path: objectSelector, of: "*", peers: true}
- in: ValidatingAdmissionPolicyBinding
  references: [{path: spec/policyName, to: ValidatingAdmissionPolicy, kustomize: ValidatingAdmissionPolicyBinding}]
- in: MutatingAdmissionPolicyBinding
  references: [{path: spec/policyName, to: MutatingAdmissionPolicy}]
- in: APIService
  references: [{path: spec/service/name, to: Service., port: port, kustomize: APIService, movesAlong: true}]
- in: CustomResourceDefinition
  references: [{path: spec/conversion/webhook/clientConfig/service/name, to: Service., port: port, movesAlong: true}]
- in: FlowSchema
  references:
  - {path: spec/priorityLevelConfiguration/name, to: PriorityLevelConfiguration}
  - {path: spec/rules/subjects/serviceAccount/name, to: ServiceAccount., optional: true}
- in: FlowSchema
  references: [{path: spec/rules/resourceRules/namespaces, to: Namespace.}]
- in: ResourceClaim
  references: [{path: spec/devices/requests/exactly/deviceClassName, to: DeviceClass}]
- in: ResourceClaimTemplate
  references: [{path: spec/spec/devices/requests/exactly/deviceClassName, to: DeviceClass}]

# Operators name a key of a Secret or a ConfigMap as a container's environment does.
- in: keyed
  references:
  - {path: "**/name", when: {key: "*"}, under: "*{c,C}onfigMap*", to: ConfigMap.}
  - {path: "**/name", when: {key: "*"}, to: Secret.}

# What a copy minds.
- in: "*"
  drops:
  # What `kubectl get` adds.
  - {path: [status, "metadata/{uid,resourceVersion,generation,creationTimestamp,managedFields}"]}
  - {path: "metadata/annotations/{kubectl.kubernetes.io\\/last-applied-configuration,pv.kubernetes.io\\/bind-completed,pv.kubernetes.io\\/bound-by-controller}"}
  # Helm would leave the object behind when the copy is uninstalled.
  - {path: metadata/annotations/helm.sh\/resource-policy}
- in: Job.batch
  purpose: job
  # The server has added these, and refuses them in a new Job.
  drops:
  - path: [spec/selector, "{,spec/template/}metadata/labels/{,batch.kubernetes.io\\/}controller-uid"]
    when: {/metadata/uid: "*", /spec/selector/matchLabels/batch.kubernetes.io\/controller-uid: "*"}
- in: CronJob
  purpose: job
  suspendedBy: /spec/suspend
- in: Deployment
  replicas: {counts: [{path: /spec/replicas, default: 1}]}
- in: HorizontalPodAutoscaler
  replicas:
    target: /spec/scaleTargetRef
    counts: [{path: /spec/minReplicas, default: 1}, {path: /spec/maxReplicas, default: 1}]
