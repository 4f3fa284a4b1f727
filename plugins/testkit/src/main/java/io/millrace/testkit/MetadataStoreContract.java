package io.millrace.testkit;

import static io.millrace.testkit.RecordingWatcher.contentsOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.metadata.Condition;
import io.millrace.spi.metadata.Entry;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.StoreContext;
import io.millrace.spi.metadata.StoreException;
import io.millrace.spi.metadata.StoreException.Kind;
import io.millrace.spi.metadata.Transaction;
import io.millrace.spi.metadata.Write;
import io.millrace.testkit.RecordingWatcher.State;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link MetadataStore} must do. Extend it in the plugin's tests. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields up.
public abstract class MetadataStoreContract {
    static final int PATIENCE_SECONDS = 60;

    private final ExecutorService executor = Executors.newSingleThreadExecutor();
    private StoreContext context;
    private MetadataStore store;

    /** Opens a store that is empty when a test begins, and is the same store when that test opens it again. */
    protected abstract MetadataStore open(StoreContext context) throws IOException;

    @BeforeEach
    final void openStore(@TempDir Path dataFolder) throws IOException {
        context = new StoreContext(1, dataFolder.resolve("metadata"), Disk.local(), executor);
        store = open(context);
    }

    @AfterEach
    final void closeStore() throws IOException {
        store.close();
        executor.shutdown();
    }

    @Test
    final void startsEmptyAtRevisionZero() throws Exception {
        assertThat(read("")).isEqualTo(new Snapshot(0, List.of()));
    }

    @Test
    final void readsKeysByPrefixInOrderWithTheirRevisions() throws Exception {
        long first = commit(put("a/b", "1"), put("b", "2"));
        long second = commit(put("a", ""), put("a-b", "3"));

        assertThat(second).isGreaterThan(first);
        assertThat(read("a/")).isEqualTo(new Snapshot(second, List.of(new Entry("a/b", bytes("1"), first))));
        assertThat(read("a").entries()).extracting(Entry::key).containsExactly("a", "a-b", "a/b");
        assertThat(read("c").entries()).isEmpty();
    }

    @Test
    final void aKeyNeedsNoParentAndOutlivesIt() throws Exception {
        String longest = "zookeeper/" + "k".repeat(Write.MAX_KEY_LENGTH - 10);
        commit(put("a/b/c", "child"), put(longest, ""));
        commit(put("a", "parent"));
        commit(Write.delete("a"), Write.delete("never/there"));

        assertThat(contentsOf(read(""))).isEqualTo(Map.of("a/b/c", "child", longest, ""));
    }

    @Test
    final void writesNothingUnlessEveryConditionHolds() throws Exception {
        long revision = commit(put("guard", "1"));
        Snapshot before = read("");
        var holds = new Condition("guard", revision);
        List<Write> writes = List.of(put("a", "1"), Write.delete("guard"));

        for (Condition fails : List.of(
                Condition.absent("guard"), new Condition("guard", revision + 1), new Condition("a", revision))) {
            assertFails(store.commit(new Transaction(List.of(holds, fails), writes)), Kind.CONFLICT);
        }
        assertThat(read("")).isEqualTo(before);

        await(store.commit(new Transaction(List.of(holds, Condition.absent("a")), writes)));
        assertThat(contentsOf(read(""))).isEqualTo(Map.of("a", "1"));
    }

    @Test
    final void r8AKeyThatWasDeletedAndPutAgainFailsTheOldCondition() throws Exception {
        var stale = new Condition("controller", commit(put("controller", "1")));
        commit(Write.delete("controller"));
        commit(put("controller", "1"));

        assertFails(store.commit(new Transaction(List.of(stale), List.of(put("a", "1")))), Kind.CONFLICT);
    }

    @Test
    final void exactlyOneOfManyRivalsWins() throws Exception {
        List<CompletableFuture<Long>> bids = IntStream.range(0, 16)
                .parallel()
                .mapToObj(rival -> store.commit(new Transaction(
                        List.of(Condition.absent("controller")),
                        List.of(put("controller", "any"), put("won/" + rival, "")))))
                .toList();

        List<String> winners = new ArrayList<>();
        for (int rival = 0; rival < bids.size(); rival++) {
            if (await(bids.get(rival).handle((revision, failure) -> failure == null))) {
                winners.add("won/" + rival);
            } else {
                assertFails(bids.get(rival), Kind.CONFLICT);
            }
        }
        assertThat(read("won/").entries()).extracting(Entry::key).hasSize(1).isEqualTo(winners);
    }

    @Test
    final void takesTheLargestValueAndTheMostKeysThatATransactionCanHold() throws Exception {
        Write largest =
                put("large", "x".repeat(Transaction.MAX_BYTES - put("large", "").sizeBytes()));
        int mostKeys = Transaction.MAX_BYTES / put("1000/k", "").sizeBytes();
        commit(largest);
        commit(IntStream.range(1000, 1000 + mostKeys)
                .mapToObj(number -> put(number + "/k", ""))
                .toArray(Write[]::new));

        assertThat(read("").entries()).hasSize(mostKeys + 1);
        assertThat(read("large").entries().get(0).value()).isEqualTo(largest.value());
    }

    @Test
    final void aWatchStartsWithASnapshotOfAllEarlierCommits() throws Exception {
        commit(put("a", "1"), put("b", "1"));
        long revision = commit(Write.delete("a"));
        var watcher = new RecordingWatcher();
        store.watch(watcher);

        assertThat(watcher.statesUpTo(0)).containsExactly(new State(revision, true, Map.of("b", "1")));
    }

    @Test
    final void everyWatcherSeesWholeCommitsInOrderAndSkipsNoneWithoutASnapshot() throws Exception {
        var random = new Random(1);
        NavigableMap<Long, Map<String, String>> history = new TreeMap<>(Map.of(0L, Map.of()));
        List<RecordingWatcher> watchers = new ArrayList<>();
        for (int step = 0; step < 100; step++) {
            if (step % 25 == 0) {
                watchers.add(new RecordingWatcher());
                store.watch(watchers.get(watchers.size() - 1));
            }
            String added = "k" + random.nextInt(8);
            String removed = "k" + random.nextInt(8) + "/child";
            Map<String, String> contents = new HashMap<>(history.lastEntry().getValue());
            contents.put(added, "v" + step);
            Write second = contents.remove(removed) != null ? Write.delete(removed) : put(removed, "");
            if (second.value() != null) {
                contents.put(removed, "");
            }
            history.put(commit(put(added, "v" + step), second), contents);
        }

        for (RecordingWatcher watcher : watchers) {
            long previous = -1;
            for (State state : watcher.statesUpTo(history.lastKey())) {
                assertThat(state.contents()).isEqualTo(history.get(state.revision()));
                if (state.fromSnapshot()) {
                    assertThat(state.revision()).isGreaterThanOrEqualTo(previous);
                } else {
                    assertThat(history.lowerKey(state.revision())).isEqualTo(previous);
                }
                previous = state.revision();
            }
        }
    }

    @Test
    final void keepsContentsAndRevisionsAcrossARestart() throws Exception {
        long kept = commit(put("kept", "1"), put("gone", "1"));
        long last = commit(Write.delete("gone"));
        Snapshot before = read("");
        store.close();
        store = open(context);

        assertThat(read("")).isEqualTo(before);
        var guarded = new Transaction(List.of(new Condition("kept", kept)), List.of(put("kept", "2")));
        assertThat(await(store.commit(guarded))).isGreaterThan(last);
    }

    @Test
    final void closingEndsCallsUnderWayAndFailsLaterOnes() throws Exception {
        var transaction = new Transaction(List.of(), List.of(put("a", "1")));
        CompletableFuture<Long> underWay = store.commit(transaction);
        store.close();

        assertThat(underWay.handle((revision, failure) -> "ended")).succeedsWithin(PATIENCE_SECONDS, SECONDS);
        assertFails(store.commit(transaction), Kind.NOT_APPLIED);
        assertFails(store.read(""), Kind.NOT_APPLIED);
    }

    private long commit(Write... writes) throws Exception {
        return await(store.commit(new Transaction(List.of(), List.of(writes))));
    }

    private Snapshot read(String prefix) throws Exception {
        return await(store.read(prefix));
    }

    private static <T> T await(CompletableFuture<T> future) throws Exception {
        return future.get(PATIENCE_SECONDS, SECONDS);
    }

    private static void assertFails(CompletableFuture<?> call, Kind kind) {
        assertThat(call)
                .failsWithin(PATIENCE_SECONDS, SECONDS)
                .withThrowableOfType(ExecutionException.class)
                .havingCause()
                .isInstanceOfSatisfying(
                        StoreException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(kind));
    }

    private static Write put(String key, String value) {
        return Write.put(key, bytes(value));
    }

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }
}
