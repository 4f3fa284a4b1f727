package io.millrace.codegen;

import io.millrace.codegen.FieldType.ArrayOf;
import io.millrace.codegen.FieldType.Scalar;
import io.millrace.codegen.FieldType.StructRef;
import io.millrace.codegen.MessageSpec.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Checks the JSON of one spec and turns it into a {@link MessageSpec}. Used once. */
final class SpecParser {
    private static final List<String> MESSAGE_KEYS = List.of(
            "type",
            "name",
            "about",
            "apiKey",
            "listeners",
            "validVersions",
            "flexibleVersions",
            "latestVersionUnstable",
            "fields",
            "commonStructs");
    private static final List<String> COMMON_STRUCT_KEYS = List.of("name", "about", "versions", "fields");
    private static final List<String> FIELD_KEYS = List.of(
            "name",
            "type",
            "about",
            "versions",
            "nullableVersions",
            "flexibleVersions",
            "tag",
            "taggedVersions",
            "default",
            "fields",
            "entityType",
            "ignorable",
            "mapKey",
            "zeroCopy");
    private static final Set<String> METHODS_OF_OBJECT =
            Set.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");
    private static final String TYPE_NAME = "[A-Z][A-Za-z0-9]*";

    private final Versions versions;
    private final Versions flexibleVersions;
    private final Map<String, SpecNode> declarations = new HashMap<>();
    private final Set<String> structsInProgress = new HashSet<>();
    private final Map<String, Struct> nestedStructs = new LinkedHashMap<>();

    private SpecParser(Versions versions, Versions flexibleVersions) {
        this.versions = versions;
        this.flexibleVersions = flexibleVersions;
    }

    /** Returns nothing for a spec that has no stable version. */
    static Optional<MessageSpec> parse(SpecNode spec) {
        spec.allowOnly(MESSAGE_KEYS);
        Versions versions = stableVersions(spec);
        if (versions.isEmpty()) {
            return Optional.empty();
        }
        Versions flexible = spec.versions("flexibleVersions");
        spec.require(flexible.isEmpty() || flexible.isOpenEnded(), "'flexibleVersions' must be none or open, like 2+.");
        return Optional.of(new SpecParser(versions, flexible).message(spec));
    }

    private static Versions stableVersions(SpecNode spec) {
        Versions valid = spec.versions("validVersions");
        spec.require(!valid.isOpenEnded(), "'validVersions' needs a highest version, like 0-2.");
        boolean unstable = spec.json().path("latestVersionUnstable").asBoolean();
        return unstable ? new Versions(valid.lowest(), valid.highest() - 1) : valid;
    }

    private MessageSpec message(SpecNode spec) {
        String type = spec.text("type");
        spec.require(
                type.matches("request|response|header|data"),
                "unknown type '%s'. Use request, response, header, data or overlay.".formatted(type));
        Kind kind = Kind.valueOf(type.toUpperCase(Locale.ROOT));
        String name = spec.text("name");
        spec.require(
                name.matches(TYPE_NAME + kind.nameSuffix()),
                "'%s' is no name for this type. Write it like Example%s.".formatted(name, kind.nameSuffix()));
        int apiKey = kind.belongsToApi() ? spec.number("apiKey", Short.MAX_VALUE) : -1;

        declare(name, spec);
        for (SpecNode common : spec.children("commonStructs")) {
            common.allowOnly(COMMON_STRUCT_KEYS);
            declare(common.text("name"), common);
        }
        Struct body = struct(name, spec);
        return new MessageSpec(
                spec.place(), kind, apiKey, versions, flexibleVersions, body, List.copyOf(nestedStructs.values()));
    }

    private void declare(String structName, SpecNode declaration) {
        declaration.require(
                structName.matches(TYPE_NAME),
                "'%s' is no name for a struct. Write it like Example.".formatted(structName));
        declaration.require(
                declarations.put(structName, declaration) == null,
                "the struct '%s' is declared twice. Rename one, or use 'commonStructs'.".formatted(structName));
    }

    private Struct struct(String name, SpecNode declaration) {
        structsInProgress.add(name);
        List<Field> fields = new ArrayList<>();
        for (SpecNode node : declaration.children("fields")) {
            node.allowOnly(FIELD_KEYS);
            Versions present = node.versions("versions").intersect(versions);
            if (present.isEmpty()) {
                continue;
            }
            Field field = field(node, present);
            for (Field earlier : fields) {
                node.require(!earlier.name().equals(field.name()), "another field has this name. Rename one.");
                node.require(
                        !field.isTagged() || earlier.tag() != field.tag(),
                        "'%s' has the same tag. Pick an unused one.".formatted(earlier.name()));
            }
            fields.add(field);
        }
        structsInProgress.remove(name);
        return new Struct(name, List.copyOf(fields));
    }

    private Field field(SpecNode node, Versions present) {
        FieldType type = type(node);
        Versions nullable = node.versionsOr("nullableVersions", Versions.NONE).intersect(present);
        node.require(nullable.isEmpty() || type.canBeNull(), "this type cannot be null. Remove 'nullableVersions'.");
        if (type == Scalar.RECORDS) {
            nullable = Versions.NONE; // librdkafka cannot parse null records, so they are empty instead.
        }
        return new Field(
                javaName(node),
                type,
                present,
                nullable,
                node.versionsOr("flexibleVersions", flexibleVersions),
                tag(node, type, present),
                StatedDefault.of(node, type, !nullable.isEmpty()));
    }

    private static String javaName(SpecNode field) {
        String name = field.text("name");
        field.require(name.matches("[A-Za-z][A-Za-z0-9]*"), "a field's name is letters and digits. Rename it.");
        String javaName = Character.toLowerCase(name.charAt(0)) + name.substring(1);
        field.require(
                SourceVersion.isName(javaName) && !METHODS_OF_OBJECT.contains(javaName),
                "Java reserves '%s'. Rename the field.".formatted(javaName));
        return javaName;
    }

    private int tag(SpecNode field, FieldType type, Versions present) {
        if (!field.has("tag") && !field.has("taggedVersions")) {
            return Field.UNTAGGED;
        }
        field.require(
                flexibleVersions.covers(present),
                "tags exist only in the flexible versions (%s). Narrow 'versions'.".formatted(flexibleVersions));
        field.require(
                field.versionsOr("taggedVersions", present).covers(present),
                "a field is tagged in all its versions or in none. Make 'taggedVersions' equal 'versions'.");
        field.require(!holdsRecords(type), "a tagged field cannot hold records. Use bytes.");
        return field.number("tag", Integer.MAX_VALUE);
    }

    private boolean holdsRecords(FieldType type) {
        Struct struct = type.element() instanceof StructRef ref ? nestedStructs.get(ref.name()) : null;
        return struct == null
                ? type == Scalar.RECORDS
                : struct.fields().stream().anyMatch(field -> holdsRecords(field.type()));
    }

    private FieldType type(SpecNode field) {
        String name = field.text("type");
        if (!name.startsWith("[]")) {
            return elementType(field, name);
        }
        FieldType element = elementType(field, name.substring(2));
        field.require(
                element != Scalar.BYTES && element != Scalar.RECORDS,
                "an array cannot hold this type directly. Wrap it in a struct.");
        return new ArrayOf(element);
    }

    private FieldType elementType(SpecNode field, String name) {
        Optional<Scalar> scalar = Scalar.named(name);
        if (scalar.isPresent()) {
            field.require(!field.has("fields"), "only a struct has 'fields'. Remove them or name a struct.");
            return scalar.get();
        }
        if (field.has("fields")) {
            declare(name, field);
        }
        SpecNode declaration = declarations.get(name);
        if (declaration == null) {
            List<String> scalars =
                    List.of(Scalar.values()).stream().map(Scalar::specName).toList();
            throw field.error("unknown type '%s'. Give it 'fields', or use one of %s.".formatted(name, scalars));
        }
        // Without recursion, no input can overflow the stack of the reading thread.
        field.require(!structsInProgress.contains(name), "'%s' contains itself. Flatten it.".formatted(name));
        if (!nestedStructs.containsKey(name)) {
            nestedStructs.put(name, struct(name, declaration));
        }
        return new StructRef(name);
    }
}
