package io.millrace.codegen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Amends a borrowed spec in the two ways that leave it compatible: more versions, and more tagged fields. */
final class Overlay {
    /** Kafka counts its tags up from 0. */
    private static final int FIRST_PRIVATE_TAG = 10_000;

    private Overlay() {}

    static SpecNode apply(SpecNode overlay, SpecNode target) {
        overlay.allowOnly(List.of("type", "name", "about", "validVersions", "taggedFields"));
        ObjectNode amended = target.json().deepCopy();
        if (overlay.has("validVersions")) {
            amended.put("validVersions", widen(overlay, target).toString());
        }
        SpecNode additions = new SpecNode(overlay.place(), overlay.json().path("taggedFields"));
        overlay.require(
                !overlay.has("taggedFields") || additions.json().isObject(),
                "'taggedFields' must map the name of a struct to an array of fields.");
        for (Map.Entry<String, JsonNode> addition : additions.json().properties()) {
            String structName = addition.getKey();
            ObjectNode struct = findStruct(amended, structName)
                    .orElseThrow(() -> overlay.error("%s has no struct named '%s'. Use its own name for the top level."
                            .formatted(target.text("name"), structName)));
            for (SpecNode field : additions.children(structName)) {
                field.require(
                        field.number("tag", Integer.MAX_VALUE) >= FIRST_PRIVATE_TAG,
                        "Kafka may come to use this tag. Use one from %d up.".formatted(FIRST_PRIVATE_TAG));
                struct.withArrayProperty("fields").add(field.json());
            }
        }
        return new SpecNode(target.place() + " amended by " + overlay.place(), amended);
    }

    /** An open end means "up to the newest that the amended spec has". */
    private static Versions widen(SpecNode overlay, SpecNode target) {
        Versions before = target.versions("validVersions");
        Versions wanted = overlay.versions("validVersions");
        Versions after = wanted.isOpenEnded() ? new Versions(wanted.lowest(), before.highest()) : wanted;
        overlay.require(
                after.covers(before), "'validVersions' may only widen %s, but is %s.".formatted(before, wanted));
        return after;
    }

    private static Optional<ObjectNode> findStruct(JsonNode node, String name) {
        String type = node.path("type").asText("");
        boolean isField = node.has("versions") && !type.isEmpty();
        String declared = isField ? type.replace("[]", "") : node.path("name").asText();
        if (node instanceof ObjectNode struct && struct.has("fields") && declared.equals(name)) {
            return Optional.of(struct);
        }
        return Stream.of("fields", "commonStructs")
                .flatMap(key -> node.path(key).valueStream())
                .flatMap(child -> findStruct(child, name).stream())
                .findFirst();
    }
}
