# What the API server refuses, and its OpenAPI document does not say. Model-labelled, and tried against a real server.
#
# Each key is a struct of kubernetes.txt, with or without its group and version, and has a list of rules. rules.rs
# explains the keys of a rule. A field may be a path with dots.

ObjectMeta:
- formats: {labels: labelValue, namespace: label, finalizers: qualifiedName}
  keyFormats: {labels: qualifiedName, annotations: annotationKey}
LabelSelector:
- {formats: {matchLabels: labelValue}, keyFormats: {matchLabels: qualifiedName}}
LabelSelectorRequirement:
- {enums: {operator: [In, NotIn, Exists, DoesNotExist]}, formats: {key: qualifiedName, values: labelValue}}
- &needsValues {when: {operator: [In, NotIn]}, required: [values]}
- &takesNoValues {when: {operator: [Exists, DoesNotExist]}, forbidden: [values]}
NodeSelectorRequirement: [{formats: {key: qualifiedName}}, *needsValues, *takesNoValues]

# Workloads.
Pod: &needsSpec [{required: [spec]}]
Deployment: *needsSpec
StatefulSet: *needsSpec
DaemonSet: *needsSpec
ReplicaSet: *needsSpec
Job: *needsSpec
CronJob: *needsSpec
PodTemplateSpec: *needsSpec
JobTemplateSpec: *needsSpec
DeploymentSpec:
- &runsForever
  enums: {template.spec.restartPolicy: [Always]}
  forbidden: [template.spec.activeDeadlineSeconds]
  atLeast: {replicas: 0, minReadySeconds: 0, revisionHistoryLimit: 0, progressDeadlineSeconds: 1}
ReplicaSetSpec: [*runsForever]
DaemonSetSpec: [*runsForever]
StatefulSetSpec: [*runsForever, {formats: {serviceName: label}, atLeast: {ordinals.start: 0}}]
DeploymentStrategy: [{when: {type: [Recreate]}, forbidden: [rollingUpdate]}]
StatefulSetUpdateStrategy: [{when: {type: [OnDelete]}, forbidden: [rollingUpdate]}]
RollingUpdateDeployment:
- formats: {maxSurge: countOrPercent, maxUnavailable: countOrShare}
- {when: {maxSurge: ["0", 0%]}, notAmong: {maxUnavailable: ["0", 0%]}}
RollingUpdateDaemonSet: [{formats: {maxSurge: countOrShare, maxUnavailable: countOrShare}}]
RollingUpdateStatefulSetStrategy: [{atLeast: {partition: 0}}]
JobSpec:
- required: [template.spec.restartPolicy]
  enums: {template.spec.restartPolicy: [Never, OnFailure]}
  atLeast: {parallelism: 0, completions: 0, backoffLimit: 0, activeDeadlineSeconds: 0, ttlSecondsAfterFinished: 0}
CronJobSpec:
- formats: {schedule: schedule}
  atLeast: {startingDeadlineSeconds: 0, successfulJobsHistoryLimit: 0, failedJobsHistoryLimit: 0}

# Pods.
PodSpec:
- formats:
    serviceAccountName: subdomain
    priorityClassName: subdomain
    runtimeClassName: subdomain
    nodeName: subdomain
    hostname: label
    subdomain: label
    nodeSelector: labelValue
  keyFormats: {nodeSelector: qualifiedName}
  atLeast: {activeDeadlineSeconds: 1}
  uniqueKeys: [volumes]
- {when: {dnsPolicy: [None]}, required: [dnsConfig.nameservers]}
Container:
- required: [image]
  formats: {name: label, image: image}
  enums: {livenessProbe.successThreshold: ["0", "1"], startupProbe.successThreshold: ["0", "1"]}
  uniqueNames: [ports]
  uniqueKeys: [volumeMounts]
ContainerPort: [{formats: {name: portName, containerPort: portNumber}, atLeast: {hostPort: 0}, atMost: {hostPort: 65535}}]
EnvVar: [{formats: {name: variableName}, atMostOne: [[value, valueFrom]]}]
EnvVarSource: [{exactlyOne: [[configMapKeyRef, fieldRef, fileKeyRef, resourceFieldRef, secretKeyRef]]}]
EnvFromSource: [{formats: {prefix: variableName}, exactlyOne: [[configMapRef, secretRef]]}]
ConfigMapKeySelector: &keySelector [{required: [name], formats: {name: subdomain, key: dataKey}}]
SecretKeySelector: *keySelector
ConfigMapEnvSource: &named [{required: [name], formats: {name: subdomain}}]
SecretEnvSource: *named
ConfigMapProjection: *named
SecretProjection: *named
ObjectFieldSelector: [{formats: {fieldPath: fieldPath}, enums: {apiVersion: [v1]}}]
ResourceFieldSelector: [{formats: {resource: resourcePath}}]
ResourceRequirements: &resources
- {formats: {limits: amount, requests: amount}, keyFormats: {limits: resourceName, requests: resourceName}}
Probe:
- exactlyOne: [[exec, grpc, httpGet, tcpSocket]]
  atLeast: {initialDelaySeconds: 0, timeoutSeconds: 0, periodSeconds: 0, successThreshold: 0, failureThreshold: 0}
LifecycleHandler: [{exactlyOne: [[exec, httpGet, sleep, tcpSocket]]}]
ExecAction: [{required: [command]}]
HTTPGetAction: &port [{formats: {port: port}}]
TCPSocketAction: *port
GRPCAction: [{formats: {port: portNumber}}]
HTTPHeader: [{optional: [value], formats: {name: headerName}}]
SecurityContext:
- atLeast: {runAsUser: 0, runAsGroup: 0}
- {when: {privileged: ["true"]}, notAmong: {allowPrivilegeEscalation: ["false"]}}
PodSecurityContext: [{atLeast: {runAsUser: 0, runAsGroup: 0, fsGroup: 0}}]
SeccompProfile: [{when: {type: [Localhost]}, required: [localhostProfile]}]
Toleration:
# Gt and Lt are newer than the schema.
- {enums: {operator: [Equal, Exists, Gt, Lt]}, formats: {key: qualifiedName, value: labelValue}}
- {when: {operator: [Exists]}, forbidden: [value]}
- {when: {operator: ["", Equal]}, required: [key]}
- {when: {effect: ["", NoSchedule, PreferNoSchedule]}, forbidden: [tolerationSeconds]}
TopologySpreadConstraint: [{atLeast: {maxSkew: 1}}]
PodAffinityTerm: [{formats: {topologyKey: qualifiedName, namespaces: label}}]
WeightedPodAffinityTerm: &weight [{atLeast: {weight: 1}, atMost: {weight: 100}}]
PreferredSchedulingTerm: *weight
HostAlias: [{formats: {ip: ip, hostnames: subdomain}}]
PodDNSConfig: [{formats: {nameservers: ip}}]
Sysctl: [{optional: [value]}]

# Volumes.
Volume:
- formats: {name: label}
  atMostOne:
  - [awsElasticBlockStore, azureDisk, azureFile, cephfs, cinder, configMap, csi, downwardAPI, emptyDir, ephemeral, fc,
     flexVolume, flocker, gcePersistentDisk, gitRepo, glusterfs, hostPath, image, iscsi, nfs, persistentVolumeClaim,
     photonPersistentDisk, portworxVolume, projected, quobyte, rbd, scaleIO, secret, storageos, vsphereVolume]
VolumeMount: [{formats: {subPath: relativePath, subPathExpr: relativePath}, atMostOne: [[subPath, subPathExpr]]}]
ConfigMapVolumeSource:
- {required: [name], formats: {name: subdomain}}
- &mode {atLeast: {defaultMode: 0, mode: 0}, atMost: {defaultMode: 511, mode: 511}}
SecretVolumeSource: [{required: [secretName], formats: {secretName: subdomain}}, *mode]
ProjectedVolumeSource: [*mode]
DownwardAPIVolumeSource: [*mode]
KeyToPath: [{formats: {path: relativePath}}, *mode]
PersistentVolumeClaimVolumeSource: [{formats: {claimName: subdomain}}]
EmptyDirVolumeSource: [{formats: {sizeLimit: amount}}]
ServiceAccountTokenProjection: [{atLeast: {expirationSeconds: 600}}]
PersistentVolumeClaim: *needsSpec
PersistentVolumeClaimSpec:
- required: [accessModes, resources.requests.storage]
  formats: {storageClassName: subdomain, resources.requests.storage: size}

# Data.
ConfigMap:
- {keyFormats: {data: dataKey, binaryData: dataKey}, formats: {binaryData: base64}}
Secret:
- {keyFormats: {data: dataKey, stringData: dataKey}, formats: {data: base64}}

# Networks.
core.v1.Service: *needsSpec
ServiceSpec:
- formats: {selector: labelValue, externalIPs: ip, loadBalancerSourceRanges: cidr, clusterIP: clusterIP}
  keyFormats: {selector: qualifiedName}
  uniqueNames: [ports]
  uniqueKeys: [ports]
- {when: {type: [ExternalName]}, required: [externalName], forbidden: [clusterIP], formats: {externalName: absoluteHost}}
- {unless: {type: [ExternalName], clusterIP: [None]}, required: [ports]}
- {when: {type: [NodePort, LoadBalancer]}, notAmong: {clusterIP: [None]}}
- {when: {type: ["", ClusterIP], externalIPs: [""]}, forbidden: [externalTrafficPolicy]}
- {unless: {type: [LoadBalancer]}, forbidden: [loadBalancerSourceRanges, loadBalancerClass, allocateLoadBalancerNodePorts]}
ServicePort:
- formats: {name: label, port: portNumber, targetPort: targetPort, appProtocol: qualifiedName}
  atLeast: {nodePort: 0}
  atMost: {nodePort: 65535}
Ingress: *needsSpec
IngressSpec: [{formats: {ingressClassName: subdomain}, atLeastOne: [[defaultBackend, rules]]}]
IngressRule: [{formats: {host: ingressHost}}]
IngressTLS: [{formats: {hosts: host, secretName: subdomain}}]
HTTPIngressPath: [{formats: {path: absolutePath}}, {when: {pathType: [Exact, Prefix]}, required: [path]}]
IngressBackend: [{exactlyOne: [[resource, service]]}]
IngressServiceBackend: [{required: [port], formats: {name: letterFirst}}]
ServiceBackendPort: [{exactlyOne: [[name, number]], formats: {name: portName, number: portNumber}}]
NetworkPolicyPort: *port
NetworkPolicyPeer:
- {atLeastOne: [[ipBlock, namespaceSelector, podSelector]], atMostOne: [[ipBlock, namespaceSelector], [ipBlock, podSelector]]}
IPBlock: [{formats: {cidr: cidr, except: cidr}}]

# Scaling.
PodDisruptionBudgetSpec:
- {atMostOne: [[maxUnavailable, minAvailable]], formats: {maxUnavailable: countOrShare, minAvailable: countOrShare}}
HorizontalPodAutoscaler: *needsSpec
HorizontalPodAutoscalerSpec:
- atLeast: {minReplicas: 0, maxReplicas: 1, targetCPUUtilizationPercentage: 1}
- {unless: {scaleTargetRef.kind: [ReplicationController]}, formats: {scaleTargetRef.apiVersion: groupVersion}}
CrossVersionObjectReference: [{formats: {kind: segment, name: segment}}]
MetricSpec:
- enums: {type: [ContainerResource, External, Object, Pods, Resource]}
  exactlyOne: [[containerResource, external, object, pods, resource]]
- {when: {type: [Resource]}, required: [resource]}
MetricTarget:
- enums: {type: [AverageValue, Utilization, Value]}
  atLeastOne: [[averageUtilization, averageValue, value]]
  atLeast: {averageUtilization: 1}

# Access.
RoleRef:
- {optional: [apiGroup], enums: {kind: [ClusterRole, Role], apiGroup: [rbac.authorization.k8s.io]}, formats: {name: segment}}
ClusterRoleBinding: [{enums: {roleRef.kind: [ClusterRole]}}]
rbac.v1.Subject:
- enums: {kind: [Group, ServiceAccount, User]}
- {when: {kind: [ServiceAccount]}, formats: {name: subdomain}, forbidden: [apiGroup]}
- {when: {kind: [Group, User]}, enums: {apiGroup: [rbac.authorization.k8s.io]}}
rbac.v1.PolicyRule: [{when: {nonResourceURLs: [""]}, required: [apiGroups, resources]}]
