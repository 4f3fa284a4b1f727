package io.millrace.acceptance.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import io.millrace.harness.Broker;
import io.millrace.harness.BrokerSpec;
import io.millrace.harness.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** A running broker, Millrace or Apache Kafka as the build chose, with stock clients for it. Used by one thread. */
public final class Server implements AutoCloseable {
    /** How long anything may take on a busy machine before it counts as a hang. */
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    public static final String HOST = "127.0.0.1";
    public static final boolean IS_KAFKA = Boolean.getBoolean("acceptance.kafka");

    private final Broker process;
    private @Nullable Admin admin;

    private Server(Broker process) {
        this.process = process;
    }

    public static BrokerSpec spec(Path dataDir) {
        return (IS_KAFKA ? Product.kafka() : Product.millrace()).in(dataDir);
    }

    public static Server start(Path dataDir) {
        return start(spec(dataDir));
    }

    public static Server start(BrokerSpec spec) {
        return new Server(spec.start());
    }

    public Broker process() {
        return process;
    }

    public String address() {
        return process.address();
    }

    /** Stops the process unless it is dead already, and starts another on the same port and folder. */
    public void restart() throws IOException {
        closeAdmin();
        process.restart();
        awaitLeadersOnKafka(new MetadataRequestData().setTopics(null));
    }

    public Connection connect() throws IOException {
        return new Connection(HOST, process.port());
    }

    /** Stays open until the server is restarted or closed. */
    public Admin admin() {
        if (admin == null) {
            admin = Admin.create(clientSettings(Map.of()));
        }
        return admin;
    }

    public KafkaProducer<String, String> producer(Map<String, ?> settings) {
        return new KafkaProducer<>(clientSettings(settings), new StringSerializer(), new StringSerializer());
    }

    public KafkaConsumer<String, String> consumer(Map<String, ?> settings) {
        return new KafkaConsumer<>(clientSettings(settings), new StringDeserializer(), new StringDeserializer());
    }

    public Map<TopicPartition, OffsetAndMetadata> committed(String group) throws Exception {
        return admin().listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get();
    }

    /** A consumer without a group, at the start of the partition. */
    public KafkaConsumer<String, String> consumer(TopicPartition partition, Map<String, ?> settings) {
        var consumer = consumer(settings);
        consumer.assign(List.of(partition));
        consumer.seekToBeginning(List.of(partition));
        return consumer;
    }

    /** Writes with the stock producer's defaults, and waits for every acknowledgement. */
    public void write(TopicPartition partition, List<String> values) throws Exception {
        write(partition, values, Map.of());
    }

    public void write(TopicPartition partition, List<String> values, Map<String, ?> settings) throws Exception {
        try (var producer = producer(settings)) {
            List<Future<RecordMetadata>> acknowledgements = values.stream()
                    .map(value ->
                            producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), null, value)))
                    .toList();
            for (Future<RecordMetadata> acknowledgement : acknowledgements) {
                acknowledgement.get();
            }
        }
    }

    /** Everything in the partition, through the stock consumer. */
    public List<ConsumerRecord<String, String>> read(TopicPartition partition) {
        var records = new ArrayList<ConsumerRecord<String, String>>();
        try (var consumer = consumer(partition, Map.of("fetch.max.wait.ms", 10, "auto.offset.reset", "none"))) {
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            while (consumer.position(partition) < end) {
                ConsumerRecords<String, String> polled = consumer.poll(PATIENCE);
                assertThat(polled)
                        .as("records of %s before its end at %d", partition, end)
                        .isNotEmpty();
                polled.forEach(records::add);
            }
        }
        return records;
    }

    public List<String> readValues(TopicPartition partition) {
        return read(partition).stream().map(ConsumerRecord::value).toList();
    }

    /** The codec of each batch in partition 0. */
    public List<CompressionType> storedCodecs(Topic topic) throws IOException {
        try (Connection connection = connect()) {
            return new RawPartition(connection, topic)
                    .batches().stream().map(RecordBatch::compressionType).toList();
        }
    }

    public Topic createTopic(int partitions) throws Exception {
        return createTopic(partitions, Map.of());
    }

    public Topic createTopic(int partitions, Map<String, String> settings) throws Exception {
        return createTopic(new NewTopic(Topic.uniqueName(), partitions, (short) 1).configs(settings));
    }

    public Topic createTopic(NewTopic wanted) throws Exception {
        var topic = new Topic(
                wanted.name(),
                admin().createTopics(List.of(wanted)).topicId(wanted.name()).get());
        awaitLeadersOnKafka(Requests.metadata(topic.name()).setAllowAutoTopicCreation(false));
        return topic;
    }

    public void deleteTopic(Topic topic) throws Exception {
        admin().deleteTopics(List.of(topic.name())).all().get();
        onceAnswered(() -> assertThat(topicNames()).doesNotContain(topic.name()));
    }

    public Set<String> topicNames() throws Exception {
        return admin().listTopics().names().get();
    }

    public TopicDescription describe(String topic) throws Exception {
        return admin().describeTopics(List.of(topic)).allTopicNames().get().get(topic);
    }

    public ConfigEntry setting(Topic topic, String name) throws Exception {
        return settings(topic.resource()).get(name);
    }

    public Config settings(ConfigResource resource) throws Exception {
        return admin().describeConfigs(List.of(resource)).all().get().get(resource);
    }

    public void alter(Topic topic, AlterConfigOp.OpType operation, String name, @Nullable String value)
            throws Exception {
        var change = new AlterConfigOp(new ConfigEntry(name, value), operation);
        admin().incrementalAlterConfigs(Map.of(topic.resource(), List.of(change)))
                .all()
                .get();
    }

    public ListOffsetsResult.ListOffsetsResultInfo offset(TopicPartition partition, OffsetSpec kind) throws Exception {
        return admin().listOffsets(Map.of(partition, kind))
                .partitionResult(partition)
                .get();
    }

    /** Returns the new log start. */
    public long deleteRecordsBefore(TopicPartition partition, long offset) throws Exception {
        var result = admin().deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(offset)));
        return result.lowWatermarks().get(partition).get().lowWatermark();
    }

    public long newProducerId() throws IOException {
        try (Connection connection = connect()) {
            // Kafka asks its first caller to come back while it reserves ids.
            return patiently()
                    .until(
                            () -> connection
                                    .call(Requests.initProducerId(), InitProducerIdResponseData.class)
                                    .producerId(),
                            id -> id >= 0);
        }
    }

    /** Checks the effect of a change that was answered. Millrace must show it at once; Kafka gets time to catch up. */
    public static void onceAnswered(ThrowingRunnable check) {
        if (IS_KAFKA) {
            patiently().ignoreExceptions().untilAsserted(check);
        } else {
            assertThatCode(check::run).doesNotThrowAnyException();
        }
    }

    public static ConditionFactory patiently() {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .pollInSameThread();
    }

    @Override
    public void close() {
        closeAdmin();
        process.close();
    }

    private void awaitLeadersOnKafka(MetadataRequestData request) throws IOException {
        if (!IS_KAFKA) {
            return;
        }
        try (Connection connection = connect()) {
            onceAnswered(() -> {
                for (MetadataResponseTopic listed :
                        connection.call(request, MetadataResponseData.class).topics()) {
                    Responses.assertError(listed.errorCode(), Errors.NONE);
                    for (int index = 0; index < listed.partitions().size(); index++) {
                        new RawPartition(connection, new Topic(listed.name(), listed.topicId()), index).endOffset();
                    }
                }
            });
        }
    }

    private Map<String, Object> clientSettings(Map<String, ?> more) {
        var settings = new HashMap<String, Object>(more);
        settings.put("bootstrap.servers", address());
        return settings;
    }

    private void closeAdmin() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }
}
