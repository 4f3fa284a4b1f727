package io.millrace.plugin.interceptors;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The grammar of the header {@code tracestate}. */
final class TraceState {
    private static final int MAX_MEMBERS = 32;
    private static final Pattern MEMBER = Pattern.compile(
            "[ \t]*+(?<key>[a-z0-9][a-z0-9_*/@-]{0,255})=(?<value>[ -~&&[^,=]]{0,255}[!-~&&[^,=]])[ \t]*+");

    private TraceState() {}

    /** The members in order, without blanks or a key's later entries. Empty if one is invalid, or there are too many. */
    static String normalize(String header) {
        Map<String, String> members = new LinkedHashMap<>();
        for (String member : header.split(",", -1)) {
            if (!member.isBlank()) {
                Matcher parts = MEMBER.matcher(member);
                if (!parts.matches() || members.size() == MAX_MEMBERS) {
                    return "";
                }
                members.putIfAbsent(parts.group("key"), parts.group("key") + "=" + parts.group("value"));
            }
        }
        return String.join(",", members.values());
    }
}
