package io.millrace.codegen;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Loads the specs of some folders and applies the overlays among them. */
final class SpecFolders {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private SpecFolders() {}

    /** Returns the specs that have a stable version, sorted by name. */
    static List<MessageSpec> load(List<Path> folders) throws IOException {
        Map<String, SpecNode> specs = new TreeMap<>();
        List<SpecNode> overlays = new ArrayList<>();
        for (Path folder : folders) {
            for (Path file : jsonFilesIn(folder)) {
                SpecNode spec = read(file);
                if (spec.text("type").equals("overlay")) {
                    overlays.add(spec);
                    continue;
                }
                SpecNode namesake = specs.put(spec.text("name"), spec);
                if (namesake != null) {
                    throw spec.error(
                            "%s has the same name. Rename one, or make this an overlay.".formatted(namesake.place()));
                }
            }
        }
        for (SpecNode overlay : overlays) {
            String name = overlay.text("name");
            SpecNode target = specs.get(name);
            if (target == null) {
                throw overlay.error("no spec is named '%s'. Name the spec to amend.".formatted(name));
            }
            specs.put(name, Overlay.apply(overlay, target));
        }
        return specs.values().stream()
                .flatMap(spec -> SpecParser.parse(spec).stream())
                .toList();
    }

    private static List<Path> jsonFilesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new SpecException(folder.toString(), "not a folder. Pass folders that hold JSON specs.");
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    private static SpecNode read(Path file) throws IOException {
        try {
            return new SpecNode(file.toString(), JSON.readTree(file.toFile()));
        } catch (JsonProcessingException e) {
            throw new SpecException(
                    file + ":" + e.getLocation().getLineNr(), "not valid JSON. " + e.getOriginalMessage());
        }
    }
}
