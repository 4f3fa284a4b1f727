package io.millrace.broker.log;

import static io.millrace.broker.log.LogModel.view;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.journal.SyncMode;
import io.millrace.broker.log.segment.TimedOffset;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads agree with a plain list, wherever the bytes are: in memory, in a warm file or in a cold one. */
class ReadTest {
    private final List<ByteBuffer> batches = new ArrayList<>();
    private final List<TimedOffset> records = new ArrayList<>();
    private Random random;
    private StoreFixture fixture;

    static LongStream seeds() {
        return LongStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void f2f5ReadsAndTimeLookupsMatchTheModel(long seed) throws IOException {
        random = new Random(seed);
        fixture = new StoreFixture(seed, SyncMode.OS);
        fixture.open();
        var roll = new RollPolicy(seed % 2 == 0 ? 100_000 : Integer.MAX_VALUE, Long.MAX_VALUE);
        for (int round = 0; round < 6; round++) {
            for (int count = 0; count < 60; count++) {
                appendRandomBatch(roll);
            }
            if (random.nextInt(3) == 0) {
                var unused = fixture.orders().deleteBefore(random.nextInt(records.size() / 2));
                fixture.threads.runUntilIdle();
            }
            if (random.nextInt(3) == 0) {
                fixture.restart();
            }
            for (int query = 0; query < 60; query++) {
                checkRandomQuery(fixture.orders().view());
            }
        }
        fixture.close();
    }

    private void appendRandomBatch(RollPolicy roll) {
        var builder = new BatchBuilder().compression(random.nextInt(8) == 0 ? Compression.GZIP : Compression.NONE);
        int maxValueBytes = random.nextInt(12) == 0 ? 12_000 : 200;
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            long timestamp = records.size() * 10L + random.nextInt(random.nextInt(40) == 0 ? 9000 : 60);
            records.add(new TimedOffset(records.size(), timestamp));
            builder.add(timestamp, null, fixture.randomBytes(random.nextInt(maxValueBytes)));
        }
        batches.add(fixture.append(fixture.orders(), roll, builder));
    }

    private void checkRandomQuery(LogView log) throws IOException {
        long offset = log.startOffset() + random.nextLong(log.endOffset() - log.startOffset());
        List<ByteBuffer> fromOffset = batches.stream()
                .filter(batch -> view(batch).lastOffset() >= offset)
                .toList();
        List<ByteBuffer> belowLimit = fromOffset.subList(0, 1 + random.nextInt(fromOffset.size()));
        long limit = view(belowLimit.get(belowLimit.size() - 1)).lastOffset() + 1;
        checkRead(log, offset, limit, belowLimit);

        List<TimedOffset> visible = records.subList((int) log.startOffset(), (int) limit);
        long timestamp = random.nextInt(records.size() * 12);
        assertThat(log.firstAtOrAfter(timestamp, limit))
                .isEqualTo(visible.stream()
                        .filter(found -> found.timestamp() >= timestamp)
                        .findFirst()
                        .orElse(null));
        assertThat(log.latestByTimestamp(limit))
                .isEqualTo(visible.stream()
                        .max(Comparator.comparingLong(TimedOffset::timestamp).thenComparingLong(r -> -r.offset()))
                        .orElseThrow());
    }

    private void checkRead(LogView log, long offset, long limit, List<ByteBuffer> available) throws IOException {
        int maxBytes = random.nextInt(random.nextBoolean() ? 1000 : 100_000);
        boolean atLeastOne = random.nextBoolean();
        long segmentEnd = log.segments().get(log.indexOf(offset)).endOffset();
        List<ByteBuffer> expected = new ArrayList<>();
        int size = 0;
        for (ByteBuffer batch : available) {
            size += batch.remaining();
            if (view(batch).baseOffset() < segmentEnd
                    && (size <= maxBytes || (atLeastOne && size == batch.remaining()))) {
                expected.add(batch);
            }
        }
        assertThat(StoreFixture.batchesOf(log.read(offset, limit, maxBytes, atLeastOne)))
                .isEqualTo(expected);
    }

    @Test
    void aLargeReadEndsOnABatchCloseBelowItsLimit() throws IOException {
        fixture = StoreFixture.opened(SyncMode.OS);
        List<ByteBuffer> appended = fixture.append(190, 900, StoreFixture.NEVER_ROLL);
        LogView log = fixture.orders().view();

        var slice = log.read(0, log.endOffset(), 150_000, true);

        assertThat(log.isWarm(0)).isTrue();
        assertThat(slice.sizeInBytes()).isBetween(140_000, 150_000);
        assertThat(StoreFixture.batchesOf(slice)).isEqualTo(appended.subList(0, (int) slice.endOffset()));
        fixture.close();
    }

    @Test
    void recordsTurnColdWithAgeAndAfterARestart() throws IOException {
        fixture = StoreFixture.opened(SyncMode.ALWAYS);
        fixture.append(1, 100, StoreFixture.NEVER_ROLL);
        for (int minute = 0; minute < 21; minute++) {
            assertThat(fixture.orders().view().isWarm(0)).isEqualTo(minute < 20);
            fixture.threads.advance(Duration.ofMinutes(1));
            fixture.threads.runUntilIdle();
        }
        fixture.append(1, 100, StoreFixture.NEVER_ROLL);
        assertThat(fixture.orders().view().isWarm(1)).isTrue();

        fixture.restart();

        assertThat(fixture.orders().view().isWarm(1)).isFalse();
        fixture.close();
    }

    @Test
    void aSegmentRollsOnlyOnceItIsOlderThanItsLimit() throws IOException {
        fixture = StoreFixture.opened(SyncMode.ALWAYS);
        var roll = new RollPolicy(Integer.MAX_VALUE, 1000);
        fixture.append(1, 10, roll);
        fixture.threads.advance(Duration.ofSeconds(1));
        fixture.append(1, 10, roll);
        assertThat(fixture.orders().view().segments()).hasSize(1);

        fixture.threads.advance(Duration.ofMillis(1));
        fixture.append(1, 10, roll);

        assertThat(fixture.orders().view().segments()).hasSize(2);
        fixture.close();
    }
}
