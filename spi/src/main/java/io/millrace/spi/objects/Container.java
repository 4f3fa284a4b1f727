package io.millrace.spi.objects;

import static java.util.Objects.requireNonNull;

import io.millrace.spi.serializer.SerializationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of collection and map that come back as they went. Any other comes back as the nearest of them. Contents
 * travel as one sequence, in which a map's keys and values take turns.
 */
@SuppressWarnings("JdkObsolete") // The application chose the class.
public enum Container {
    ARRAY_LIST(0, ArrayList.class),
    LINKED_LIST(1, LinkedList.class),
    ARRAY_DEQUE(2, ArrayDeque.class),
    PRIORITY_QUEUE(3, PriorityQueue.class),
    COPY_ON_WRITE_LIST(4, CopyOnWriteArrayList.class),
    IMMUTABLE_LIST(5, List.class),
    UNMODIFIABLE_LIST(6, List.class),
    HASH_SET(7, HashSet.class),
    LINKED_HASH_SET(8, LinkedHashSet.class),
    TREE_SET(9, TreeSet.class),
    ENUM_SET(10, EnumSet.class),
    IMMUTABLE_SET(11, Set.class),
    UNMODIFIABLE_SET(12, Set.class),
    UNMODIFIABLE_SORTED_SET(13, NavigableSet.class),
    HASH_MAP(14, HashMap.class),
    LINKED_HASH_MAP(15, LinkedHashMap.class),
    TREE_MAP(16, TreeMap.class),
    ENUM_MAP(17, EnumMap.class),
    CONCURRENT_HASH_MAP(18, ConcurrentHashMap.class),
    IMMUTABLE_MAP(19, Map.class),
    UNMODIFIABLE_MAP(20, Map.class),
    UNMODIFIABLE_SORTED_MAP(21, NavigableMap.class);

    // Set.of and Map.of probe linearly, so that chosen keys could make a large one take quadratic time to build.
    private static final int MOST_IMMUTABLE_KEYS = 64;
    private static final Pattern READ_ONLY_VIEW =
            Pattern.compile("java\\.util\\.Collections\\$(Unmodifiable|Empty|Singleton).*");

    private final int id;
    private final Class<?> type;

    Container(int id, Class<?> type) {
        this.id = id;
        this.type = type;
    }

    public static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    static boolean canBuild(Class<?> declared) {
        return Stream.of(values()).anyMatch(kind -> declared.isAssignableFrom(kind.type));
    }

    /** The kind for a class of collection or map. Slow enough to be worth remembering. */
    public static Container of(Class<?> type) {
        if (type.getName().startsWith("java.util.ImmutableCollections$")) {
            return firstFor(type, IMMUTABLE_MAP, IMMUTABLE_SET, IMMUTABLE_LIST).orElse(UNMODIFIABLE_LIST);
        }
        boolean isSortedMap = SortedMap.class.isAssignableFrom(type);
        boolean isSortedSet = SortedSet.class.isAssignableFrom(type);
        if (READ_ONLY_VIEW.matcher(type.getName()).matches()) {
            if (isSortedMap || isSortedSet) {
                return isSortedMap ? UNMODIFIABLE_SORTED_MAP : UNMODIFIABLE_SORTED_SET;
            }
            return firstFor(type, UNMODIFIABLE_MAP, UNMODIFIABLE_SET).orElse(UNMODIFIABLE_LIST);
        }
        if (isSortedMap || isSortedSet) {
            return isSortedMap ? TREE_MAP : TREE_SET;
        }
        return firstFor(
                        type,
                        LINKED_HASH_MAP,
                        HASH_MAP,
                        ENUM_MAP,
                        CONCURRENT_HASH_MAP,
                        LINKED_HASH_SET,
                        HASH_SET,
                        ENUM_SET,
                        ARRAY_DEQUE,
                        PRIORITY_QUEUE,
                        COPY_ON_WRITE_LIST)
                .orElseGet(() -> nearest(type));
    }

    private static Optional<Container> firstFor(Class<?> type, Container... kinds) {
        return Stream.of(kinds).filter(kind -> kind.type.isAssignableFrom(type)).findFirst();
    }

    private static Container nearest(Class<?> type) {
        if (Map.class.isAssignableFrom(type)) {
            return ConcurrentMap.class.isAssignableFrom(type) ? CONCURRENT_HASH_MAP : LINKED_HASH_MAP;
        } else if (Set.class.isAssignableFrom(type)) {
            return LINKED_HASH_SET;
        }
        return Queue.class.isAssignableFrom(type) ? LINKED_LIST : ARRAY_LIST;
    }

    /** A number that never changes, for formats to store. */
    public int id() {
        return id;
    }

    public boolean isMap() {
        return Map.class.isAssignableFrom(type);
    }

    /** A copy of the contents of a collection or map. */
    public static Object[] contentsOf(Object container) {
        if (container instanceof Collection<?> collection) {
            return collection.toArray(new Object[0]);
        }
        Map<?, ?> map = (Map<?, ?>) container;
        List<Object> contents = new ArrayList<>(2 * map.size());
        map.forEach((key, value) -> {
            contents.add(key);
            contents.add(value);
        });
        return contents.toArray();
    }

    /** The contents of a collection or map of this kind. Refuses one that could not be rebuilt. */
    public Object[] takeApart(Object container) {
        Comparator<?> order = switch (this) {
            case TREE_SET, UNMODIFIABLE_SORTED_SET -> ((SortedSet<?>) container).comparator();
            case TREE_MAP, UNMODIFIABLE_SORTED_MAP -> ((SortedMap<?, ?>) container).comparator();
            case PRIORITY_QUEUE -> ((PriorityQueue<?>) container).comparator();
            default -> null;
        };
        if (order != null && !order.equals(Comparator.naturalOrder())) {
            throw new SerializationException(
                    "the comparator of a " + container.getClass().getName()
                            + " cannot be written. Use the natural order, or a list or a linked set or map.");
        }
        return contentsOf(container);
    }

    /** @param contents becomes the result's own */
    @SuppressWarnings("NonApiType") // It is the result for ARRAY_LIST.
    public Object build(ArrayList<Object> contents) {
        boolean isSmall = contents.size() <= MOST_IMMUTABLE_KEYS;
        return switch (this) {
            case ARRAY_LIST -> contents;
            case LINKED_LIST -> new LinkedList<>(contents);
            case ARRAY_DEQUE -> new ArrayDeque<>(contents);
            case PRIORITY_QUEUE -> new PriorityQueue<>(contents);
            case COPY_ON_WRITE_LIST -> new CopyOnWriteArrayList<>(contents);
            case IMMUTABLE_LIST -> contents.contains(null) ? contents.stream().toList() : List.copyOf(contents);
            case UNMODIFIABLE_LIST -> Collections.unmodifiableList(contents);
            case HASH_SET -> new HashSet<>(Collisions.check(contents, 1));
            case LINKED_HASH_SET -> new LinkedHashSet<>(Collisions.check(contents, 1));
            case TREE_SET -> new TreeSet<>(contents);
            case ENUM_SET, ENUM_MAP -> buildOfEnum(contents);
            case IMMUTABLE_SET -> isSmall ? Set.copyOf(contents) : UNMODIFIABLE_SET.build(contents);
            case UNMODIFIABLE_SET -> Collections.unmodifiableSet((Set<?>) LINKED_HASH_SET.build(contents));
            case UNMODIFIABLE_SORTED_SET -> Collections.unmodifiableNavigableSet(new TreeSet<>(contents));
            case HASH_MAP -> fill(new HashMap<>(), contents);
            case LINKED_HASH_MAP -> fill(new LinkedHashMap<>(), contents);
            case TREE_MAP -> fill(new TreeMap<>(), contents);
            case CONCURRENT_HASH_MAP -> fill(new ConcurrentHashMap<>(), contents);
            case IMMUTABLE_MAP ->
                isSmall ? Map.copyOf(fill(new HashMap<>(), contents)) : UNMODIFIABLE_MAP.build(contents);
            case UNMODIFIABLE_MAP -> Collections.unmodifiableMap(fill(new LinkedHashMap<>(), contents));
            case UNMODIFIABLE_SORTED_MAP -> Collections.unmodifiableNavigableMap(fill(new TreeMap<>(), contents));
        };
    }

    // An empty one does not tell its enum. Where a field's declaration does, Declared replaces it.
    @SuppressWarnings("unchecked")
    private Object buildOfEnum(List<Object> contents) {
        if (contents.isEmpty()) {
            return isMap() ? new HashMap<>() : new HashSet<>();
        }
        Object empty = requireNonNull(emptyOfEnum(type, ((Enum<?>) contents.get(0)).getDeclaringClass()));
        if (isMap()) {
            return fill((Map<Object, Object>) empty, contents);
        }
        ((Set<Object>) empty).addAll(contents);
        return empty;
    }

    /** Null unless the holder is {@link EnumSet} or {@link EnumMap}. */
    @SuppressWarnings("unchecked")
    static <E extends Enum<E>> @Nullable Object emptyOfEnum(Class<?> holder, Class<?> keyType) {
        if (holder == EnumSet.class) {
            return EnumSet.noneOf((Class<E>) keyType);
        }
        return holder == EnumMap.class ? new EnumMap<>((Class<E>) keyType) : null;
    }

    private static <M extends Map<Object, Object>> M fill(M map, List<Object> contents) {
        Collisions.check(contents, 2);
        for (int i = 0; i < contents.size(); i += 2) {
            map.put(contents.get(i), contents.get(i + 1));
        }
        return map;
    }
}
