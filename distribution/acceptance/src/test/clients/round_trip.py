"""The program of OtherClientsIT for kafka-python. It prints what it reads back."""
import sys
from pathlib import Path

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.admin import NewTopic

address, topic, codec, file = sys.argv[1:]

admin = KafkaAdminClient(bootstrap_servers=address)
admin.create_topics([NewTopic(topic, 1, 1, topic_configs={"retention.ms": "-1"})])
admin.close()

producer = KafkaProducer(
    bootstrap_servers=address,
    acks="all",
    retries=10,
    max_in_flight_requests_per_connection=1,
    compression_type=None if codec == "none" else codec,
)
acknowledgements = [
    producer.send(topic, key=str(number).encode(), value=line, headers=[("via", b"client")])
    for number, line in enumerate(Path(file).read_bytes().splitlines())
]
for acknowledgement in acknowledgements:
    acknowledgement.get()
producer.close()

partition = TopicPartition(topic, 0)
consumer = KafkaConsumer(bootstrap_servers=address, auto_offset_reset="earliest")
consumer.assign([partition])
end = consumer.end_offsets([partition])[partition]
while consumer.position(partition) < end:
    for record in consumer.poll(timeout_ms=1000).get(partition, []):
        print(record.value.decode())
consumer.close()
