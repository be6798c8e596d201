# The words that make a name a host, or rule that out. They are model-labelled.

# What a key, a variable or a flag says of its value. Its last words decide, and the longest match wins. Here the words
# are joined and in lower case, so `virtualhost` stands for VIRTUAL_HOST, virtual-host and virtualHost. Plurals, and a
# final `name`, need no entry of their own.
keys:
  host: [host, addr, address, server, endpoint, pghost, noproxy]
  namespace: [namespace]
  image: [image, imageregistry, imagerepository, imagerepo, imagereference, auths, dockerconfigjson, dockercfg]
  prose: [description, summary, title]
  password: [password, passwd, pgpassword]
  query: [query, queries, expr, expression, promql, sql]
  group: [group, apigroup, apiversion]
  bucket: [bucket]
  label: [label, selector, annotation, finalizer, key]
  other: [
    db, database, pgdatabase, catalog, schema, user, pguser, owner, virtualhost, vhost, clustername,
    type, driver, job, container, id, uid, prefix, port, scheme, protocol, kind, path,
    # Objects of other kinds, and charts.
    secret, configmap, serviceaccount, claim, chart, repo, repository, nameoverride, fullnameoverride,
    # What a program calls itself in traces and logs.
    otelservice, ddservice, springapplication,
    # Statements of code.
    import, require, use, package]

# Keys that count only when they are spelled just so.
hostKeys: [data source]
# The short flags for a user and a database, and what a program calls itself in OpenTelemetry.
otherKeys: [-U, -u, -d, service.name]
# The key `name` rules a host out, unless the key above it is one of these.
serviceKeys: [service, backend]
# The words that may come before `namespace` in a key that plainly means Kubernetes' own.
namespaceOwners: [pod, k8s, kubernetes, watch]
# Keys for a namespace of another system.
foreignNamespaceKeys: [vault.hashicorp.com/namespace]
# The endings of keys whose value is a script.
scriptKeys: [.sh, command, cmd, script, entrypoint]

schemes:
  # What follows `://` is a bucket, or a container of blobs.
  bucket: [s3, s3a, s3n, gs, gcs, az, azure, azblob, oss, cos, b2, r2, swift]
  # It starts the path of a file, a socket or a secret.
  path: [file, unix, sqlite, sqlite3, mem, classpath, vault, awssm, awsssm, awssecrets, gcpsecrets, op]
  image: [docker, oci]
  # A URL of these has one host. Any other may have several, with commas between.
  web: [http, https, ws, wss]

# What only a host comes after: gRPC's targets, Oracle's and SQL Server's addresses, Go's for MySQL, and bash's sockets.
hostOpenings: ["dns:///", "xds:///", "kubernetes:///", "passthrough:///", "thin:@", "thin:@//", "=tcp:", "@tcp(", /dev/tcp/, /dev/udp/]
# What only a namespace comes after: in an account's user name, in a mesh identity and in a path of the API.
namespaceOpenings: ["system:serviceaccount:", "system:serviceaccounts:", cluster.local/ns/, /v1/namespaces/]

programs:
  # Words of the shell that come before a program.
  opening: [if, then, elif, else, do, while, until, exec, sudo, time, env]
  printing: [echo, printf]
  # Their arguments after `hosts` or `ahosts` are hosts.
  resolving: [getent]
  # `web/health` is no path to these.
  fetching: [curl, wget]
  # They talk to the cluster's API, so their `-n` is certainly a namespace.
  client: [kubectl, helm, flux, oc]
  # Their `-n` is none.
  withOtherN: [test, "[", "[[", grep, sed, head, tail, sort, cp, ln, read]
  # Their arguments are users and folders.
  local: [chown, chgrp, useradd, adduser, mkdir, cd]
  # Their `redis:7` is an image.
  building: [FROM, docker, podman]

# With one of these among them, words are a sentence, and no list.
sentenceWords: [the, an, is, are, was, be, not, to, for, of, from, in, on, at, by, with, and, or, as, this, that, your]
