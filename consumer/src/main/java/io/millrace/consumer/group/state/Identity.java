package io.millrace.consumer.group.state;

/**
 * What a commit shows the coordinator, so that a member that was replaced cannot overwrite its successor's offsets.
 *
 * @param epoch the member epoch, or the generation of a classic group
 */
public record Identity(String memberId, int epoch) {
    /** Of a consumer that picks its own partitions. */
    public static final Identity NONE = new Identity("", -1);
}
