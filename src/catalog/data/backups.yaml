# Backups, from VolSync, Velero, K8up and the Barman Cloud plugin.

- in: "*Backup"
  purpose: backup
- in: ReplicationSource.volsync.backube
  purpose: backup
  references:
  - {path: spec/sourcePVC, to: PersistentVolumeClaim.}
  - {path: "spec/{restic/repository,kopia/repository,rclone/rcloneConfig}", to: Secret.}
- in: "Schedule.{velero.io,k8up.io}"
  purpose: backup
- in: "{ObjectStore.barmancloud.cnpg.io,BackupStorageLocation.velero.io}"
  purpose: destination
  includes: [{part: keyed, at: spec}]
