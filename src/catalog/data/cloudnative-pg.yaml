# CloudNativePG, from cloudnative-pg/cloudnative-pg.

- in: Cluster.postgresql.cnpg.io
  limit: {length: 50, syntax: letterFirst, reason: CloudNativePG derives names from it}
  makes:
  - {kind: Service., names: "<name>-{rw,ro,r}", ports: [5432], labels: {cnpg.io/cluster: <name>}}
  - {kind: Service., given: spec/managed/services/additional/serviceTemplate/metadata/name}
  - {kind: Secret., names: <name>-app, unless: {spec/bootstrap/initdb/secret/name: "*", spec/bootstrap/recovery/secret/name: "*", spec/bootstrap/pg_basebackup/secret/name: "*"}}
  - {kind: Secret., names: <name>-superuser, when: {spec/enableSuperuserAccess: "true"}, unless: {spec/superuserSecret/name: "*"}}
  - {kind: Secret., names: "<name>-{ca,server,replication}"}
  - {kind: ServiceAccount., names: <name>, unless: {spec/serviceAccountName: "*"}}
  - {kind: Pod., names: <name>-<n>, labels: {cnpg.io/cluster: <name>}, labelsAt: spec/inheritedMetadata/labels}
  - {kind: Pod., labels: {cnpg.io/cluster: <name>, cnpg.io/podRole: instance, cnpg.io/instanceRole: primary, role: primary}, labelsAt: spec/inheritedMetadata/labels}
  - {kind: Pod., labels: {cnpg.io/cluster: <name>, cnpg.io/podRole: instance, cnpg.io/instanceRole: replica, role: replica}, labelsAt: spec/inheritedMetadata/labels}
  - {kind: PersistentVolumeClaim., names: <name>-<n>}
- in: Cluster.postgresql.cnpg.io
  at: spec
  includes: [{part: keyed}, {part: service, at: managed/services/additional/serviceTemplate}]
  references:
  - path:
    - "{bootstrap/*/secret,superuserSecret,managed/roles/passwordSecret,imagePullSecrets,envFrom/secretRef}/name"
    - certificates/{serverCASecret,serverTLSSecret,clientCASecret,replicationTLSSecret}
    to: Secret.
  - {path: envFrom/configMapRef/name, to: ConfigMap.}
  - {path: "{storage,walStorage}/{storageClass,pvcTemplate/storageClassName}", to: StorageClass}
  - {path: "{storage,walStorage}/pvcTemplate/volumeName", to: PersistentVolume.}
  - {path: serviceAccountName, to: ServiceAccount.}
  - {path: priorityClassName, to: PriorityClass}
  - {path: bootstrap/recovery/backup/name, to: Backup.postgresql.cnpg.io}
  - {path: imageCatalogRef/name, to: ImageCatalog.postgresql.cnpg.io}
  - {path: "{plugins,externalClusters/plugin}/parameters/barmanObjectName", to: ObjectStore.barmancloud.cnpg.io}
  ignores:
  - "{externalClusters,managed/roles,plugins,tablespaces}/name"
  - bootstrap/recovery/source
  - "{backup,externalClusters}/barmanObjectStore/serverName"
  - "{plugins,externalClusters/plugin}/parameters/serverName"
  claims:
  - {what: volume, path: "{storage,walStorage}/pvcTemplate/volumeName", pickedAnew: true, consequence: 'the cluster has to provide another, which will be empty'}
- in: "{Pooler,Database,Backup,ScheduledBackup,Publication,Subscription}.postgresql.cnpg.io"
  references: [{path: spec/cluster/name, to: Cluster.postgresql.cnpg.io}]
- in: "{Database,Publication,Subscription}.postgresql.cnpg.io"
  ignores: spec/name
- in: Pooler.postgresql.cnpg.io
  includes: [{part: pod, at: spec/template/spec}]
  references:
  - {path: "spec/pgbouncer/{authQuery,clientCA,clientTLS,serverCA,serverTLS}Secret/name", to: Secret.}
  makes:
  - {kind: Service., names: <name>, ports: [5432]}
  - {kind: Pod., labels: {cnpg.io/poolerName: <name>}, labelsAt: spec/template/metadata/labels}
- in: ClusterImageCatalog.postgresql.cnpg.io
  clusterScoped: true
- in: labels
  references:
  - {key: cnpg.io/cluster, to: Cluster.postgresql.cnpg.io}
  - {key: cnpg.io/poolerName, to: Pooler.postgresql.cnpg.io}
  - {key: cnpg.io/instanceName, to: Pod.}
# A copy would write to the original's backups, and apply its retention policy to them.
- in: Cluster.postgresql.cnpg.io
  drops:
  - {path: spec/backup, isBackup: true}
  - {path: spec/plugins/*, when: {isWALArchiver: "true"}, isBackup: true}
  - {path: spec/plugins/*, when: {parameters/barmanObjectName: "*"}, isBackup: true}
  trustedBy: spec/serviceAccountTemplate/metadata/annotations/{eks.amazonaws.com\/role-arn,iam.gke.io\/gcp-service-account,azure.workload.identity\/client-id}
