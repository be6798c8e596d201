# The sidecar. Its context is an unpacked release archive, with plugin.yaml beside the binaries.
# Give the version of Argo CD that you run: its image has kustomize, git and a shell.
ARG ARGOCD_VERSION
FROM quay.io/argoproj/argocd:${ARGOCD_VERSION}
COPY krm* /usr/local/bin/
COPY plugin.yaml /home/argocd/cmp-server/config/plugin.yaml
