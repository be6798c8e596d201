# ingress-nginx, from kubernetes/ingress-nginx.

- in: Ingress
  at: metadata/annotations
  references:
  - path: [ingress.kubernetes.io\/auth-secret, "nginx.ingress.kubernetes.io\\/{auth-secret,auth-tls-secret}"]
    to: Secret.
    spelled: &either [<name>, <namespace>/<name>]
    kustomize: Ingress
  - {path: nginx.ingress.kubernetes.io\/fastcgi-params-configmap, to: ConfigMap., spelled: *either, kustomize: Ingress}
  - {path: nginx.ingress.kubernetes.io\/proxy-ssl-secret, to: Secret., spelled: *either}
  - {path: nginx.ingress.kubernetes.io\/auth-proxy-set-headers, to: ConfigMap., spelled: *either}
  - {path: nginx.ingress.kubernetes.io\/default-backend, to: Service.}
- in: Ingress
  at: metadata/annotations
  references:
  - {path: nginx.ingress.kubernetes.io\/custom-headers, to: ConfigMap., spelled: [<name>, <namespace>/<name>]}
  sharesRoutesWhen: {metadata/annotations/nginx.ingress.kubernetes.io\/canary: "true"}
  serves: [{path: nginx.ingress.kubernetes.io\/server-alias, form: commas, routes: true}]
