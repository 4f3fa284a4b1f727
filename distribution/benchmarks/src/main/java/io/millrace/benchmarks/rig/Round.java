package io.millrace.benchmarks.rig;

import io.millrace.harness.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** One turn of one workload on one set-up. Used by the main thread. */
public final class Round {
    private final Rig rig;
    private final Setup setup;
    private final Duration length;
    private final String name;
    private int topics;

    Round(Rig rig, Setup setup, Duration length, String name) {
        this.rig = rig;
        this.setup = setup;
        this.length = length;
        this.name = name;
    }

    /** How long a timed part should last. */
    public Duration length() {
        return length;
    }

    /** A topic on the set-up's warm broker, yet to be created. */
    public Topic plan(RecordShape shape) {
        Map<String, String> settings = setup.topicSettings();
        return new Topic(rig.longRunningBroker(setup.server()), settings, new Ledger(name, shape));
    }

    /** Whether Millrace's clients are to be used, rather than the stock ones. */
    public boolean usesOwnClients() {
        return setup == Setup.MILLRACE_CLIENTS;
    }

    /** Filled now, on the set-up's warm broker, and closed by the caller. */
    public Archive scratchArchive(Archive.Contents contents) {
        return new Archive(rig.longRunningBroker(setup.server()), name, contents);
    }

    /** A new topic on the set-up's warm broker, with the set-up's producer. */
    public Flood flood(RecordShape shape, Map<String, ?> producerSettings) {
        return new Flood(
                rig.longRunningBroker(setup.server()),
                name + "-" + ++topics,
                shape,
                producerSettings,
                usesOwnClients());
    }

    /** Filled on first use, and kept until the run ends. */
    public Archive lastingArchive(Archive.Contents contents) {
        return rig.archive(setup.server(), contents);
    }

    /** A topic to be compacted, on the set-up's warm broker. */
    public Changelog planChangelog(int keys) {
        return new Changelog(rig.longRunningBroker(setup.server()), name, keys);
    }

    /** A topic for groups to read, on the set-up's warm broker. */
    public GroupTopic createGroupTopic(int partitions) {
        return new GroupTopic(rig.longRunningBroker(setup.server()), name + "-" + ++topics, partitions);
    }

    /** A broker of the set-up on an empty folder, which may not be answering yet. */
    public Broker launchFreshBroker() {
        return rig.launch(rig.spec(setup.server(), name));
    }

    /** Stops a fresh broker and deletes its folder. */
    public void discard(Broker fresh) {
        fresh.stop();
        Folders.delete(fresh.spec().dataDir());
    }

    /** See {@link PageCache#touch}. */
    public void touchPageCache(long bytes) throws IOException {
        PageCache.touch(rig.scratch(), bytes);
    }

    /** Writes every dirty page to disk, so that this work does not land in the next timed part. */
    public void writeBack() throws IOException, InterruptedException {
        PageCache.writeBack(rig.scratch());
    }
}
