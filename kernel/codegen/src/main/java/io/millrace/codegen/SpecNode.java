package io.millrace.codegen;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A JSON object of a spec, which knows its place so that every complaint can name it. */
record SpecNode(String place, JsonNode json) {
    SpecException error(String problem) {
        return new SpecException(place, problem);
    }

    void require(boolean condition, String problem) {
        if (!condition) {
            throw error(problem);
        }
    }

    void allowOnly(List<String> keys) {
        for (Map.Entry<String, JsonNode> property : json.properties()) {
            require(
                    keys.contains(property.getKey()),
                    "unknown key '%s'. Use one of %s.".formatted(property.getKey(), keys));
        }
    }

    boolean has(String key) {
        return json.has(key);
    }

    /** Specs write numbers and booleans both with and without quotes, so every value is read as text. */
    String text(String key) {
        require(has(key), "'%s' is missing. Add it.".formatted(key));
        require(json.get(key).isValueNode(), "'%s' must be a single value.".formatted(key));
        return json.get(key).asText();
    }

    int number(String key, int highest) {
        String text = text(key);
        require(
                text.matches("\\d{1,10}") && Long.parseLong(text) <= highest,
                "'%s' is '%s'. Use a number from 0 to %d.".formatted(key, text, highest));
        return Integer.parseInt(text);
    }

    Versions versions(String key) {
        String text = text(key);
        return Versions.parse(text)
                .orElseThrow(() -> error("'%s' is '%s'. Write it like 3, 3-7, 3+ or none.".formatted(key, text)));
    }

    Versions versionsOr(String key, Versions fallback) {
        return has(key) ? versions(key) : fallback;
    }

    /** The named objects listed under a key; none if the key is absent. */
    List<SpecNode> children(String key) {
        require(!has(key) || json.get(key).isArray(), "'%s' must be an array.".formatted(key));
        List<SpecNode> children = new ArrayList<>();
        for (JsonNode child : json.path(key)) {
            String name = child.path("name").asText(key + "[" + children.size() + "]");
            children.add(new SpecNode(place + ": " + name, child));
        }
        return children;
    }
}
