# Cilium, from its CRDs. The two label keys are from published policies.

- in: "{CiliumNetworkPolicy,CiliumClusterwideNetworkPolicy}.cilium.io"
  at: "{spec,specs}"
  references:
  - {path: "{egress,egressDeny}/toServices/k8sService/serviceName", to: Service., namespace: namespace}
  - {path: "{egress,egressDeny}/toServices/k8sServiceSelector/namespace", to: Namespace.}
  - {path: "**/secret/name", to: Secret., namespace: namespace}
  - {path: "**/cidrGroupRef", to: CiliumCIDRGroup.cilium.io}
  selects:
  - {path: endpointSelector, required: true}
  - {path: ["{ingress,ingressDeny}/fromEndpoints", "{egress,egressDeny}/toEndpoints"], peers: true}
  - {path: "{egress,egressDeny}/toServices/k8sServiceSelector/selector", of: Service., namespaces: namespace, peers: true}
- in: ["{CiliumNetworkPolicy,CiliumClusterwideNetworkPolicy}.cilium.io"]
  purpose: networkPolicy
- in: CiliumNetworkPolicy.cilium.io
  governs: {unless: {spec/endpointSelector/matchLabels: "*", spec/endpointSelector/matchExpressions: "*", specs: "*"}}
- in: "{CiliumClusterwideNetworkPolicy,CiliumCIDRGroup}.cilium.io"
  clusterScoped: true
- in: loadBalancer
  claims: [{what: IP address, pickedAnew: true, path: [io.cilium\/lb-ipam-ips, lbipam.cilium.io\/ips], commas: true}]
- in: labels
  references:
  - {key: "{,k8s:,any:}io.kubernetes.pod.namespace", to: Namespace.}
  - {key: "{,k8s:,any:}io.cilium.k8s.policy.serviceaccount", to: ServiceAccount.}
