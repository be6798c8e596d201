# OpenShift's Route, from openshift/api.

- in: Route.route.openshift.io
  references:
  - {path: "spec/{to,alternateBackends}/name", to: Service.}
  - {path: spec/tls/externalCertificate/name, to: Secret.}
  serves: [{path: spec/host, routes: true, paths: path}]
- in: Route.route.openshift.io
  serves: [{path: spec/subdomain, form: subdomain, unless: {host: "*"}}]
  claims: [{what: subdomain, path: spec/subdomain, with: [path], unless: {host: "*"}}]
- in: ConfigMap.
  filledWhen:
    metadata/annotations/service.beta.openshift.io\/inject-cabundle: "true"
    metadata/labels/config.openshift.io\/inject-trusted-cabundle: "true"
- in: Route.route.openshift.io
  takes: {each: spec, hosts: host, needsHostIn: "*", terms: path, defaults: path=/}
