package io.millrace.plugin.cleanup;

import io.millrace.spi.cleanup.CompactionPolicy;
import io.millrace.spi.cleanup.CompactionPolicyFactory;
import io.millrace.spi.cleanup.PolicySettings;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The record with the highest number in a header survives, in whatever order the versions arrived. The argument names
 * the header, which is {@code version} without one. A record with no readable version is kept, since nothing says that
 * it is outdated.
 */
final class HighestVersionPerKey implements CompactionPolicyFactory {
    @Override
    public String name() {
        return "highest-version";
    }

    @Override
    public CompactionPolicy create(PolicySettings settings) {
        String header = settings.argument().isEmpty() ? "version" : settings.argument();
        return record -> versionIn(record.lastHeader(header));
    }

    /** Decimal digits, or else a big-endian 64-bit number. One whose bytes are all digits would be above 3 * 10^18. */
    private static long versionIn(@Nullable ByteBuffer header) {
        if (header == null || !header.hasRemaining()) {
            return CompactionPolicy.UNRANKED;
        }
        long version = 0;
        for (int at = header.position(); at < header.limit(); at++) {
            int digit = header.get(at) - '0';
            if (digit < 0 || digit > 9 || version > (Long.MAX_VALUE - digit) / 10) {
                return isBinary(header) ? header.getLong(header.position()) : CompactionPolicy.UNRANKED;
            }
            version = version * 10 + digit;
        }
        return version;
    }

    /** Text of eight characters, such as {@code v1.10.12}, is no number. */
    private static boolean isBinary(ByteBuffer header) {
        if (header.remaining() != Long.BYTES) {
            return false;
        }
        for (int at = header.position(); at < header.limit(); at++) {
            if (header.get(at) < ' ') {
                return true;
            }
        }
        return false;
    }
}
