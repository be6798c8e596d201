# Strimzi, from strimzi/strimzi-kafka-operator.

- in: Kafka.kafka.strimzi.io
  includes: [{part: peer, at: spec/kafka/listeners/networkPolicyPeers}]
  makes:
  - {kind: Service., names: "<name>-kafka-{bootstrap,brokers}", labels: {strimzi.io/cluster: <name>}}
  - {kind: Service., names: <name>-kafka-<each>-bootstrap, each: spec/kafka/listeners/name, mayBeLong: true}
  - {kind: Secret., names: ["<name>-{cluster,clients}-ca", "<name>-{cluster,clients}-ca-cert"]}
  - {kind: Pod., labels: {strimzi.io/cluster: <name>, strimzi.io/kind: Kafka, strimzi.io/name: <name>-kafka}}
  # Before node pools, the Kafka itself gave the number of brokers.
  - {kind: Pod., names: <name>-kafka-<n>, when: {spec/kafka/replicas: "*"}, unless: {metadata/annotations/strimzi.io\/node-pools: enabled}}
  serves: [{path: "spec/kafka/listeners/configuration/{bootstrap,brokers}/host", routes: true}]
  ignores: spec/kafka/listeners/name
- in: "{KafkaNodePool,KafkaTopic,KafkaUser,KafkaRebalance}.kafka.strimzi.io"
  references: [{path: metadata/labels/strimzi.io\/cluster, to: Kafka.kafka.strimzi.io}]
- in: KafkaNodePool.kafka.strimzi.io
  makes:
  - {kind: Pod., names: <name>-<maker>-<n>, namedAfter: metadata/labels/strimzi.io\/cluster, namedAfterKind: Kafka.kafka.strimzi.io, mayBeLong: true}
- in: Secret.
  references: [{path: metadata/labels/strimzi.io\/cluster, to: Kafka.kafka.strimzi.io, optional: true}]
- in: KafkaConnector.kafka.strimzi.io
  references: [{path: metadata/labels/strimzi.io\/cluster, to: KafkaConnect.kafka.strimzi.io}]
- in: "{Kafka,KafkaUser,KafkaConnect,KafkaBridge}.kafka.strimzi.io"
  includes: [{part: keyed, at: spec}]
- in: "{Kafka,KafkaConnect,KafkaBridge}.kafka.strimzi.io"
  references: [{path: "spec/**/secretName", to: Secret.}]
- in: KafkaUser.kafka.strimzi.io
  makes: [{kind: Secret., names: <name>}]
  # An ACL names a topic or a group in Kafka, and not an object.
  ignores: spec/authorization
- in: KafkaConnect.kafka.strimzi.io
  makes: [{kind: Service., names: <name>-connect-api}]
- in: KafkaBridge.kafka.strimzi.io
  makes: [{kind: Service., names: <name>-bridge-service}]
- in: KafkaTopic.kafka.strimzi.io
  ignores: spec/topicName
  claims:
  - {what: topic, path: spec/topicName, with: [/metadata/labels/strimzi.io\/cluster], namespaced: true}
  - {what: topic, path: metadata/name, with: [/metadata/labels/strimzi.io\/cluster], namespaced: true, unless: {/spec/topicName: "*"}}
- in: labels
  references:
  - {key: strimzi.io/cluster, to: "{Kafka,KafkaConnect,KafkaBridge}.kafka.strimzi.io"}
  - {key: strimzi.io/name, to: "{Kafka,KafkaConnect,KafkaBridge}.kafka.strimzi.io", spelled: [<name>-kafka, <name>-entity-operator, <name>-connect, <name>-bridge]}
- in: Kafka.kafka.strimzi.io
  at: spec/kafka/listeners/configuration
  serves: [{path: hostTemplate, routes: true}]
  claims:
  - {what: node port, pickedAnew: true, path: "{bootstrap,brokers}/nodePort"}
  - {what: IP address, pickedAnew: true, path: "{bootstrap,brokers}/{loadBalancerIP,externalIPs}"}
