package io.millrace.benchmarks.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private static final RecordShape SHAPE = RecordShape.keyed(4, 100);
    private static final int PARTITION = 2;

    private final Ledger ledger = new Ledger("topic", SHAPE);
    private final ProducerRecord<byte[], byte[]> first = ledger.next(PARTITION);
    private final ProducerRecord<byte[], byte[]> second = ledger.next(PARTITION);

    @Test
    void acceptsWhatWasWritten() {
        assertThatNoException().isThrownBy(() -> {
            read(0, first);
            read(1, second);
            ledger.checkCount(PARTITION, 2);
        });
        assertThat(ledger.recordCount()).isEqualTo(2);
    }

    @Test
    void refusesARecordOutOfOrder() {
        assertThatIllegalStateException()
                .isThrownBy(() -> read(0, second))
                .withMessage("Topic topic, partition 2: the record at offset 0 is not the one written there.");
    }

    @Test
    void refusesAGapInTheOffsets() {
        assertThatIllegalStateException().isThrownBy(() -> read(1, second)).withMessageContaining("0 was due");
    }

    @Test
    void refusesOneChangedBitInAKeyOrValue() {
        first.value()[SHAPE.valueBytes() - 1] ^= 1;
        byte[] key = second.key().clone();
        key[0] ^= 1;

        assertThatIllegalStateException().isThrownBy(() -> read(0, first));
        assertThatIllegalStateException().isThrownBy(() -> read(1, new ProducerRecord<>("topic", key, second.value())));
    }

    @Test
    void refusesARecordLeftFromAnotherRound() {
        assertThatIllegalStateException().isThrownBy(() -> read(0, new Ledger("earlier", SHAPE).next(PARTITION)));
    }

    @Test
    void refusesAMissingOrAnExtraRecordAtTheEnd() {
        read(0, first);
        assertThatIllegalStateException().isThrownBy(() -> ledger.checkCount(PARTITION, 2));

        read(1, second);
        assertThatIllegalStateException().isThrownBy(() -> ledger.checkCount(PARTITION, 3));
    }

    private void read(long offset, ProducerRecord<byte[], byte[]> record) {
        ledger.check(new ConsumerRecord<>("topic", PARTITION, offset, record.key(), record.value()));
    }
}
