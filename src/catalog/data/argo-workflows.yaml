# Argo Workflows, from argoproj/argo-workflows.

- in: "{Workflow,WorkflowTemplate,ClusterWorkflowTemplate}.argoproj.io"
  limit: {length: 63, syntax: subdomain, reason: Argo uses it as a label}
  includes: [{part: workflow, at: spec}]
- in: CronWorkflow.argoproj.io
  limit: {length: 52, syntax: subdomain, reason: its Workflows add 11 characters to it}
  includes: [{part: workflow, at: spec/workflowSpec}]
- in: ClusterWorkflowTemplate.argoproj.io
  clusterScoped: true
- in: workflow
  includes:
  - {part: container, at: "templates/{container,script,sidecars,initContainers,containerSet/containers}"}
  - {part: volume, at: "{volumes,templates/volumes}"}
  - {part: claim, at: volumeClaimTemplates/spec}
  - {part: keyed}
  references:
  - {path: "{workflowTemplateRef,**/templateRef}/name", when: {clusterScope: "true"}, to: ClusterWorkflowTemplate.argoproj.io}
  - {path: "{workflowTemplateRef,**/templateRef}/name", to: WorkflowTemplate.argoproj.io}
  - {path: "**/serviceAccountName", to: ServiceAccount.}
  - {path: imagePullSecrets, to: Secret.}
  - {path: artifactRepositoryRef/configMap, to: ConfigMap.}
  # An artifact's plugin has a name and a key, and names no object.
  - {path: "**/plugin/name"}
  ignores: "{templates,**/steps,**/tasks,**/parameters,**/artifacts,templates/container,templates/script,templates/sidecars}/name"
- in: "{Workflow,CronWorkflow}.argoproj.io"
  purpose: job
- in: CronWorkflow.argoproj.io
  suspendedBy: /spec/suspend
