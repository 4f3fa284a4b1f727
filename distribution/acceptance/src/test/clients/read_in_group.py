"""The program of OtherGroupClientsIT for kafka-python."""
import sys
from itertools import islice

from kafka import KafkaConsumer

address, topic, count = sys.argv[1:]

consumer = KafkaConsumer(topic, bootstrap_servers=address, group_id=topic, auto_offset_reset="earliest")
for record in islice(consumer, int(count)):
    print(record.value.decode())
consumer.commit()
consumer.close()
