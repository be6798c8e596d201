# yaml-language-server: $schema=../../functions/preview/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Preview
metadata:
  name: preview
  annotations: {config.kubernetes.io/function: "exec: {path: krm-preview}"}
env: [PR, TAG]
name: pr-${PR}
images: ["registry.example.com/orders:${TAG}"]
replicas: 1
# Each copy has a database of its own, on a server for previews, so its migration may run.
addresses:
  orders.c9x2.eu-west-1.rds.amazonaws.com: previews.c9x2.eu-west-1.rds.amazonaws.com
set:
  DB_NAME: orders_pr_${PR}
# The copy gets the credentials for that server, and none of production's.
patches:
- select: {kind: ExternalSecret, name: orders}
  at: spec.dataFrom.0.extract.key
  set: previews/orders
# It may send mail. The CronJob that sends reminders is suspended.
accept:
- {code: outside-state, address: smtp.example.com}
