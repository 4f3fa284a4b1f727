package io.millrace.plugin.hessian;

import io.millrace.spi.objects.AllowedClasses;
import io.millrace.spi.objects.Container;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the type names in Hessian stand for. It looks among the allowed classes and never loads one. Thread-safe. */
final class TypeNames {
    private static final Map<Class<?>, String> SHORT_NAMES =
            Map.of(String.class, "string", Object.class, "object", Date.class, "date");

    private final AllowedClasses allowed;
    private final Map<String, Form> forms = new ConcurrentHashMap<>();
    private final Map<String, Container> containers = new HashMap<>();

    TypeNames(AllowedClasses allowed) {
        this.allowed = allowed;
        JdkForms.ALL.forEach(form -> forms.put(form.name(), form));
        Stream.of(Container.values()).forEach(kind -> containers.put(nameOf(kind), kind));
    }

    /** The name of a JDK class of this kind, so that other readers of Hessian know it. */
    static String nameOf(Container kind) {
        return "java.util."
                + switch (kind) {
                    case ARRAY_LIST -> "ArrayList";
                    case LINKED_LIST -> "LinkedList";
                    case ARRAY_DEQUE -> "ArrayDeque";
                    case PRIORITY_QUEUE -> "PriorityQueue";
                    case COPY_ON_WRITE_LIST -> "concurrent.CopyOnWriteArrayList";
                    case IMMUTABLE_LIST -> "List";
                    case UNMODIFIABLE_LIST -> "Collections$UnmodifiableList";
                    case HASH_SET -> "HashSet";
                    case LINKED_HASH_SET -> "LinkedHashSet";
                    case TREE_SET -> "TreeSet";
                    case ENUM_SET -> "EnumSet";
                    case IMMUTABLE_SET -> "Set";
                    case UNMODIFIABLE_SET -> "Collections$UnmodifiableSet";
                    case UNMODIFIABLE_SORTED_SET -> "NavigableSet";
                    case HASH_MAP -> "HashMap";
                    case LINKED_HASH_MAP -> "LinkedHashMap";
                    case TREE_MAP -> "TreeMap";
                    case ENUM_MAP -> "EnumMap";
                    case CONCURRENT_HASH_MAP -> "concurrent.ConcurrentHashMap";
                    case IMMUTABLE_MAP -> "Map";
                    case UNMODIFIABLE_MAP -> "Collections$UnmodifiableMap";
                    case UNMODIFIABLE_SORTED_MAP -> "NavigableMap";
                };
    }

    static String nameOfArray(Class<?> type) {
        return type.isArray()
                ? "[" + nameOfArray(type.getComponentType())
                : SHORT_NAMES.getOrDefault(type, type.getName());
    }

    /** Null if the class is not allowed. */
    @Nullable
    Form form(String name) {
        Form known = forms.get(name);
        Class<?> type = known == null ? allowed.named(name) : null;
        return type == null ? known : forms.computeIfAbsent(name, unused -> Form.of(type));
    }

    /** @param name null for a list or map that has none */
    Container container(@Nullable String name, boolean isMap) {
        if (name == null || name.isEmpty()) {
            return isMap ? Container.HASH_MAP : Container.ARRAY_LIST;
        }
        Container known = containers.get(name);
        if (known != null && known.isMap() == isMap) {
            return known;
        }
        // Other writers name whichever class they had, such as Arrays$ArrayList.
        if (known == null && (name.startsWith("java.util.") || allowed.named(name) != null)) {
            return isMap
                    ? Container.LINKED_HASH_MAP
                    : name.contains("Set") ? Container.LINKED_HASH_SET : Container.ARRAY_LIST;
        }
        throw AllowedClasses.refusal("the " + (isMap ? "map " : "list ") + name);
    }

    Class<?> componentOf(String arrayName) {
        int dimensions = arrayName.lastIndexOf('[') + 1;
        String baseName = arrayName.substring(dimensions);
        Class<?> component = allowed.named(baseName);
        for (Map.Entry<Class<?>, String> shortName : SHORT_NAMES.entrySet()) {
            component = shortName.getValue().equals(baseName) ? shortName.getKey() : component;
        }
        if (component == null) {
            throw AllowedClasses.refusal("the class " + baseName);
        }
        for (int i = 1; i < dimensions; i++) {
            component = component.arrayType();
        }
        return component;
    }
}
