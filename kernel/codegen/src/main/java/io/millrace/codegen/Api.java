package io.millrace.codegen;

import io.millrace.codegen.MessageSpec.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A request and its response. */
record Api(MessageSpec request, MessageSpec response) {
    /** Pairs the requests and responses among some specs, sorted by key. */
    static List<Api> pair(List<MessageSpec> specs) {
        Map<Integer, MessageSpec> requests = byKey(specs, Kind.REQUEST);
        Map<Integer, MessageSpec> responses = byKey(specs, Kind.RESPONSE);
        responses.values().forEach(response -> partner(response, requests, Kind.REQUEST));
        return requests.values().stream()
                .map(request -> of(request, partner(request, responses, Kind.RESPONSE)))
                .toList();
    }

    /** The name of the enum constant, such as {@code LIST_OFFSETS}. */
    static String constantName(MessageSpec spec) {
        return spec.apiName().replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
    }

    private static Api of(MessageSpec request, MessageSpec response) {
        // Only the request marks an unstable version, so the response may have one more.
        if (!response.versions().covers(request.versions())
                || !response.flexibleVersions().equals(request.flexibleVersions())) {
            throw new SpecException(
                    response.origin(),
                    "the versions differ from those of %s. Give both the same 'validVersions' and 'flexibleVersions'."
                            .formatted(request.name()));
        }
        return new Api(request, response);
    }

    private static MessageSpec partner(MessageSpec spec, Map<Integer, MessageSpec> candidates, Kind kind) {
        MessageSpec partner = candidates.get(spec.apiKey());
        if (partner == null || !partner.apiName().equals(spec.apiName())) {
            throw new SpecException(
                    spec.origin(),
                    "there is no %s%s with the key %d. Add it."
                            .formatted(spec.apiName(), kind.nameSuffix(), spec.apiKey()));
        }
        return partner;
    }

    private static Map<Integer, MessageSpec> byKey(List<MessageSpec> specs, Kind kind) {
        Map<Integer, MessageSpec> byKey = new TreeMap<>();
        for (MessageSpec spec : specs) {
            MessageSpec rival = spec.kind() == kind ? byKey.put(spec.apiKey(), spec) : null;
            if (rival != null) {
                throw new SpecException(
                        spec.origin(),
                        "%s has the key %d too. Pick an unused one.".formatted(rival.name(), spec.apiKey()));
            }
        }
        return byKey;
    }
}
