package io.millrace.broker.controller.decision;

import io.millrace.spi.metadata.Write;
import java.util.List;

/**
 * What to write, and what to answer once it is written.
 *
 * @param steps to be committed in order, each atomically. The cluster is sound after any of them, so they may be
 *     spread over many transactions. No key is written twice.
 */
public record Decision<R>(List<List<Write>> steps, R response) {}
