# How the address of something that keeps an app's state is known. Model-labelled.
#
# `words` are those of the key that the address stands under, of a `type` beside it, or of a name inside the cluster.
# A word with `*` may go on. A web address is a store only by its port, by its domain, or by one of `webWords` in its key.

stores:
- what: database
  schemes: [postgres*, pgsql, postgis, mysql*, mariadb, mongodb, sqlserver, mssql, oracle, cockroach*, cassandra,
    clickhouse, couchbase*, neo4j, bolt, influxdb, elasticsearch, opensearch, ecto, libsql]
  ports: [1433, 1521, 2181, 2379, 3306, 5432, 5984, 6432, 7687, 8123, 8983, 9042, 9200, 26257, 27017]
  words: [db, dbs, "db{host,server,url,uri,name,pass,password,user}", database*, datasource*, dsn, jdbc, sql*, pg,
    "pg{host,hostaddr,password,user,database,bouncer,sql}", postgres*, psql, mysql*, mariadb, mongo*, mssql, oracle,
    cockroach*, cassandra, scylla*, clickhouse, couch*, neo4j, influx*, "elastic{,search}", opensearch, solr, etcd, zookeeper]
  webWords: [db, database, "elastic{,search}", opensearch, solr, clickhouse, couchdb, influx*, etcd, meili*, typesense,
    qdrant, weaviate]
  domains: [rds.amazonaws.com, redshift.amazonaws.com, es.amazonaws.com, aoss.amazonaws.com, docdb.amazonaws.com,
    database.azure.com, database.windows.net, documents.azure.com, cosmos.azure.com, mongodb.net, db.ondigitalocean.com,
    aivencloud.com, neon.tech, pooler.supabase.com, psdb.cloud, cockroachlabs.cloud, clickhouse.cloud, elastic-cloud.com,
    found.io, cloud.es.io, snowflakecomputing.com, cloud.timescale.com, db.postgresbridge.com]
- what: cache
  schemes: [redis*, valkey*, memcache*]
  ports: [6379, 6380, 11211, 26379]
  words: [cache, redis*, valkey, memcache*, keydb, dragonfly, sentinel*]
  domains: [cache.amazonaws.com, cache.windows.net, redis.azure.net, redislabs.com, redis-cloud.com, upstash.io]
- what: queue
  schemes: [amqp*, kafka, nats, mqtt*, pulsar, stomp, sqs, sb]
  ports: [1883, 4222, 5671, 5672, 6650, 7233, 8883, 9092, 61616]
  words: [queue*, broker*, bootstrap, amqp, rabbit*, kafka, nats, mqtt, mq, pulsar, activemq, artemis, sqs]
  webWords: [queue, sqs]
  domains: [queue.amazonaws.com, servicebus.windows.net, queue.core.windows.net, confluent.cloud, cloudamqp.com]
- what: file share
  schemes: [nfs, smb, cifs, "{s,}ftp", ftps]
  ports: [445, 2049]
  words: [nfs, smb, cifs, samba, "{s,}ftp"]
  domains: [file.core.windows.net, blob.core.windows.net]
- what: mail server
  isMail: true
  schemes: [smtp*, submission*, imap*]
  ports: [25, 465, 587, 993]
  words: [smtp*, mail, mailer, email, imap*]

# Stores that have a name and no host of their own. The pattern's group is the name, and only a text with `mark` is tried.
named:
- {what: bucket, mark: "arn:aws", pattern: 'arn:aws[a-z-]*:s3:::([a-z0-9][a-z0-9.-]+)'}
- what: bucket
  mark: .com/
  # With a file after the bucket, it is more often a download.
  pattern: '://(?:s3[a-z0-9.-]*\.amazonaws|storage\.googleapis)\.com/([a-z0-9][a-z0-9.-]+)[\w/-]*(?:$|["\s])'
- {what: queue, mark: "://sqs.", pattern: '://sqs\.[a-z0-9-]+\.amazonaws\.com/[0-9]+/([\w.-]+)'}
- {what: queue, mark: "arn:aws", pattern: 'arn:aws[a-z-]*:(?:sqs|sns):[a-z0-9-]+:[0-9]+:([\w.-]+)'}
- {what: queue, mark: projects/, pattern: 'projects/[a-z][a-z0-9-]+/(?:topics|subscriptions)/([\w.-]+)'}
- {what: database, mark: "arn:aws", pattern: 'arn:aws[a-z-]*:dynamodb:[a-z0-9-]+:[0-9]+:table/([\w.-]+)'}

# The last word of a key whose value is a store's hosts, though it would not say so of any other word.
memberKeys: ["point{,s}", "node{,s}", "seed{,s}", "broker{,s}", sentinels, quorum]
# The last word of a key beside an address that makes it a database's.
databaseKeys: [database, dbname]
# The schemes of web addresses.
web: [http, https, ws, wss, grpc, grpcs]
# The domains below which the first label is a bucket's name.
bucketDomains: ["*.s3.*amazonaws.com", "*.s3-*amazonaws.com", "*.storage.googleapis.com", "*.*.digitaloceanspaces.com"]
# The last word of a key beside an address that says what is there.
typeKeys: [type, driver, adapter, dialect, engine, protocol, provider, backend]
# The words of a key for where an item's buckets are. If that is a Service of the app, they are its own.
bucketEndpoints: [s3, minio, influx*, aws, gcs, blob, bucket, storage, objectstore]
# The words of a key whose address is the program's own, or a sender's.
ownKeys: [bind, listen*, advertise*, allow*, from, sender, domain, helo, proxy]
