package io.millrace.spi.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransactionTest {
    @Test
    void refusesKeysThatSomeStoreCouldNotUseAsAPath() {
        for (String key : List.of("", "/a", "a/", "a//b", "a/../b", "A", "a b", "é", "k".repeat(256))) {
            assertThatIllegalArgumentException().as(key).isThrownBy(() -> Write.delete(key));
            assertThatIllegalArgumentException().as(key).isThrownBy(() -> Condition.absent(key));
        }
    }

    @Test
    void countsConditionsAndWritesTowardTheSizeLimit() {
        List<Condition> guard = List.of(Condition.absent("guard"));
        int roomBytes = Transaction.MAX_BYTES
                - guard.get(0).sizeBytes()
                - Write.delete("key").sizeBytes();

        assertThat(new Transaction(guard, List.of(Write.put("key", ByteBuffer.allocate(roomBytes)))).writes())
                .hasSize(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Transaction(guard, List.of(Write.put("key", ByteBuffer.allocate(roomBytes + 1)))))
                .withMessageContaining("524289 bytes is over the limit of 524288");
    }

    @Test
    void refusesNoWriteAndTwoWritesToOneKey() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Transaction(List.of(), List.of()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Transaction(List.of(), List.of(Write.delete("a"), Write.delete("a"))));
    }

    @Test
    void aWriteIsChangedNeitherThroughItsSourceNorByBeingRead() {
        byte[] source = {1};
        Write write = Write.put("key", ByteBuffer.wrap(source));
        source[0] = 2;

        assertThat(write.value().get()).isOne();
        assertThat(write.value().get()).isOne();
    }
}
