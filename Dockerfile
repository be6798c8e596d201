# One image for each FUNCTION: a static binary on scratch. `make images` picks the target.
ARG BUILDER=rust:1.95

FROM scratch AS base
# kustomize and kpt pass `--user nobody`, which Docker looks up by name.
COPY docker/passwd /etc/passwd
WORKDIR /mnt
USER nobody
ENTRYPOINT ["/function"]
ARG FUNCTION
ARG VERSION
ARG REVISION
ARG SOURCE
LABEL org.opencontainers.image.title="krm-${FUNCTION}" \
      org.opencontainers.image.description="A KRM function for kustomize and kpt" \
      org.opencontainers.image.version="${VERSION}" \
      org.opencontainers.image.revision="${REVISION}" \
      org.opencontainers.image.source="${SOURCE}"

# From a binary made on this machine. Nothing is pulled.
FROM base AS from-host
# Docker's older builder runs this stage even when it is not needed, so the default is a file that exists.
ARG BINARY=docker/passwd
COPY ${BINARY} /function

FROM ${BUILDER} AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock Makefile build.rs ./
COPY benches benches
COPY docs/codes.md docs/
COPY scripts scripts
COPY src src
COPY tests/cases/main.rs tests/cases/
COPY functions functions
RUN make static

# From the source, for a machine that has only Docker, or is not Linux.
FROM base AS from-source
ARG FUNCTION
COPY --from=build /src/target/static/krm-${FUNCTION} /function
