package io.millrace.consumer.fetch.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.consumer.fetch.state.Position.Gap;
import io.millrace.consumer.fetch.state.Position.Need;
import io.millrace.consumer.fetch.state.Position.Place;
import io.millrace.spi.record.OffsetAndMetadata;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PositionTest {
    private final Position position = new Position();

    @Test
    void whatMayBeCommittedNeverPassesThePositionAtTheLastPoll() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Position walked = new Position();
            walked.seek(at(0));
            long safeOffset = 0;
            for (int step = 0; step < 100; step++) {
                long fetched = walked.fetched().offset();
                switch (random.nextInt(6)) {
                    case 0 -> walked.onFetched(at(fetched + random.nextInt(50)));
                    case 1 -> walked.onDelivered(at(Math.min(fetched, walked.offset() + random.nextInt(20))));
                    case 2 -> walked.seek(at(random.nextInt(200)));
                    case 3 -> walked.refetch();
                    case 4 -> walked.rewind();
                    default -> {
                        walked.onHandled();
                        safeOffset = walked.offset();
                    }
                }
                safeOffset = Math.min(safeOffset, walked.offset());
                assertThat(walked.handled().offset()).as("seed %d", seed).isEqualTo(safeOffset);
                assertThat(walked.fetched().offset()).isGreaterThanOrEqualTo(walked.offset());
            }
        }
    }

    @Test
    void aStepForwardKeepsWhatWasFetchedAndAStepBackDoesNot() {
        position.seek(at(10));
        position.onFetched(at(20));
        int version = position.version();

        position.seek(new Place(15, Position.NO_EPOCH));
        assertThat(position.version()).isEqualTo(version);

        position.seek(new Place(14, Position.NO_EPOCH));
        assertThat(position.version()).isNotEqualTo(version);
        assertThat(position.fetched().offset()).isEqualTo(14);
    }

    @Test
    void aSeekWithAnEpochGoesToTheLeaderToBeChecked() {
        position.seek(at(10));
        position.onFetched(at(20));

        position.seek(new Place(15, 2));

        assertThat(position.fetched()).isEqualTo(new Place(15, 2));
    }

    @Test
    void deletedRecordsAreReportedAfterThoseThatWereFetched() {
        position.seek(at(10));
        position.onFetched(at(20));
        position.onOutOfRange();
        position.onOffsetFound(50);
        assertThat(position.gap()).isNull();

        position.onDelivered(at(20));

        assertThat(position.gap()).isEqualTo(new Gap(Gap.Cause.OUT_OF_RANGE, 50));
    }

    @Test
    void anOffsetPastTheEndIsReported() {
        position.seek(at(10));
        position.onOutOfRange();
        position.onOffsetFound(0);
        position.onOffsetFound(9);

        assertThat(position.gap()).isEqualTo(new Gap(Gap.Cause.OUT_OF_RANGE, 9));
    }

    @Test
    void aStartThatMovesBeforeTheFirstFetchIsNoLoss() {
        position.reset(Need.START_OFFSET);
        position.onOffsetFound(10);

        position.onOutOfRange();

        assertThat(position.need()).isEqualTo(Need.START_OFFSET);
    }

    @Test
    void aStartThatMovesAfterAnEmptyFetchIsALoss() {
        position.reset(Need.START_OFFSET);
        position.onOffsetFound(10);
        position.onEndOffset(10);

        position.onOutOfRange();
        position.onOffsetFound(50);

        assertThat(position.gap()).isEqualTo(new Gap(Gap.Cause.OUT_OF_RANGE, 50));
    }

    @Test
    void k7ACommitByHandIsNotRepeatedAfterAReset() {
        position.seek(at(10));
        position.onCommitByHand(new OffsetAndMetadata(10));

        position.reset(Need.START_OFFSET);
        assertThat(position.handled()).isNull();

        position.onOffsetFound(0);
        assertThat(position.handled().offset()).isZero();
    }

    @Test
    void k7AResetForgetsTheLeaderEpoch() {
        position.seek(at(10));

        position.reset(Need.START_OFFSET);
        position.onOffsetFound(0);

        assertThat(position.fetched()).isEqualTo(new Place(0, Position.NO_EPOCH));
    }

    @Test
    void aRewindStopsAtWhatWasCommittedByHand() {
        position.seek(at(0));
        position.onFetched(at(100));
        position.onDelivered(at(100));
        position.onCommitByHand(new OffsetAndMetadata(40));

        position.rewind();

        assertThat(position.offset()).isEqualTo(40);
    }

    @Test
    void aCommitByHandStandsUntilMoreIsHandled() {
        OffsetAndMetadata byHand = new OffsetAndMetadata(7, "note");
        position.seek(at(0));
        position.onCommitByHand(byHand);
        position.onHandled();
        assertThat(position.handled()).isEqualTo(byHand);

        position.onDelivered(at(9));
        position.onHandled();
        assertThat(position.handled().offset()).isEqualTo(9);
    }

    private static Place at(long offset) {
        return new Place(offset, 3);
    }
}
