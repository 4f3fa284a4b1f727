package io.millrace.spi.metadata;

import io.millrace.spi.disk.Disk;
import java.nio.file.Path;
import java.util.concurrent.Executor;

/**
 * What a node lends to its metadata store.
 *
 * @param folder for this store alone, directly inside the node's locked, durable data folder. It may not exist yet.
 * @param disk the way to that folder. A store that does all its file work here can be tested with power cuts.
 * @param executor runs tasks one at a time, in order, until after the store has closed. A task may block on the disk,
 *     but must not wait for another task, since a whole node may be running on that one thread.
 */
public record StoreContext(int nodeId, Path folder, Disk disk, Executor executor) {}
