package io.millrace.client.plugin;

import io.millrace.client.config.ClientSettings;
import io.millrace.client.error.MillraceException;
import io.millrace.core.OneLine;
import io.millrace.core.plugin.Plugins;
import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.interceptor.Interceptor;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.partitioner.Partitioner;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.Serializer;
import java.lang.reflect.Constructor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses a client's extensions, each given as a plugin's name, a class name, a class or an instance. Choosing notes
 * problems in the settings and creates nothing: call the suppliers after {@link ClientSettings#check}, once each. Used
 * by the thread that creates the client, and then by the one that closes it.
 */
public final class Extensions implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Extensions.class);
    private static final String INTERCEPTORS = "interceptor.classes";

    /**
     * @param section where the settings of an extension given as a class lie
     * @param sectionOfPlugin the same for a plugin, by its name
     */
    private record Point<T>(
            String key,
            Class<?> type,
            Function<Plugin, List<Factory<T>>> offers,
            String section,
            UnaryOperator<String> sectionOfPlugin,
            Consumer<T> configure) {
        Point(
                String key,
                Class<?> type,
                Function<Plugin, List<Factory<T>>> offers,
                String section,
                Consumer<T> configure) {
            this(key, type, offers, section, name -> section, configure);
        }
    }

    private final ClientSettings settings;
    private final ClassLoader loader;
    private final Plugins plugins;
    private final Deque<AutoCloseable> created = new ArrayDeque<>();

    public Extensions(ClientSettings settings) {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        this.settings = settings;
        this.loader = context != null ? context : Extensions.class.getClassLoader();
        this.plugins = Plugins.discover(loader);
    }

    public <T> Supplier<Serializer<T>> serializer(boolean isKey) {
        String key = isKey ? "key.serializer" : "value.serializer";
        return one(new Point<>(
                key, Serializer.class, Plugin::serializers, key, made -> made.configure(settings.given(), isKey)));
    }

    public <T> Supplier<Deserializer<T>> deserializer(boolean isKey) {
        String key = isKey ? "key.deserializer" : "value.deserializer";
        return one(new Point<>(
                key, Deserializer.class, Plugin::deserializers, key, made -> made.configure(settings.given(), isKey)));
    }

    public Supplier<Partitioner> partitioner(String defaultName) {
        String key = "partitioner.class";
        settings.reader().addDefault(key, defaultName);
        return one(new Point<>(
                key, Partitioner.class, Plugin::partitioners, "partitioner", made -> made.configure(settings.given())));
    }

    public <K, V> Supplier<InterceptorChain<ProducerInterceptor<K, V>>> producerInterceptors() {
        return chain(ProducerInterceptor.class, Plugin::producerInterceptors);
    }

    public <K, V> Supplier<InterceptorChain<ConsumerInterceptor<K, V>>> consumerInterceptors() {
        return chain(ConsumerInterceptor.class, Plugin::consumerInterceptors);
    }

    /** Closes what the suppliers returned, the newest first. A failure is logged. */
    @Override
    public void close() {
        for (AutoCloseable next = created.poll(); next != null; next = created.poll()) {
            try {
                next.close();
            } catch (Exception e) {
                LOG.warn("{} failed to close", next.getClass().getName(), e);
            }
        }
    }

    private <T extends AutoCloseable, U> Supplier<U> one(Point<T> point) {
        String text = settings.optionalString(point.key()).orElse("");
        Object choice = settings.given().getOrDefault(point.key(), text);
        if (choice.equals("")) {
            settings.reject(point.key(), "it needs a value. Give a plugin's name, such as 'string', or a class.");
        }
        return choose(point, choice);
    }

    private <T extends Interceptor, U> Supplier<InterceptorChain<U>> chain(
            Class<?> type, Function<Plugin, List<Factory<T>>> offers) {
        Point<T> point = new Point<>(
                INTERCEPTORS,
                type,
                offers,
                "interceptor",
                name -> "interceptor." + name,
                made -> made.configure(settings.given()));
        Collection<?> choices = settings.list(INTERCEPTORS);
        Object given = settings.given().get(INTERCEPTORS);
        if (given != null && !(given instanceof String)) {
            choices = given instanceof Collection<?> several ? several : List.of(given);
        }
        List<Supplier<U>> makers = new ArrayList<>();
        choices.forEach(choice -> makers.add(choose(point, choice)));
        return () -> new InterceptorChain<>(makers.stream().map(Supplier::get).toList());
    }

    @SuppressWarnings("unchecked") // Type arguments are the application's word: nothing is left of them to check.
    private <T extends AutoCloseable, U> Supplier<U> choose(Point<T> point, Object choice) {
        Optional<Supplier<T>> maker =
                point.type().isInstance(choice) ? Optional.of(() -> (T) choice) : byName(point, choice);
        return () -> {
            T made = maker.orElseThrow().get();
            if (created.stream().noneMatch(earlier -> earlier == made)) {
                created.push(made);
            }
            return (U) made;
        };
    }

    private <T> Optional<Supplier<T>> byName(Point<T> point, Object choice) {
        if (!(choice instanceof String || choice instanceof Class<?>)) {
            return wrongType(point, choice == null ? Void.class : choice.getClass());
        }
        String name = choice instanceof Class<?> type
                ? type.getName()
                : choice.toString().strip();
        Optional<Factory<T>> factory = plugins.find(settings.reader(), point.key(), name, point.offers());
        if (factory.isPresent()) {
            return Optional.of(configure(point, factory.get()));
        }
        try {
            return byClass(point, choice instanceof Class<?> type ? type : Class.forName(name, false, loader));
        } catch (ClassNotFoundException | LinkageError e) {
            if (name.contains(".")) {
                settings.reject(
                        point.key(),
                        "no plugin offers '" + name
                                + "', and no such class can be loaded. Check the name and the class path.");
            }
            return plugins.select(settings.reader(), point.key(), name, point.offers())
                    .map(found -> configure(point, found));
        }
    }

    private <T> Supplier<T> configure(Point<T> point, Factory<T> factory) {
        String section = point.sectionOfPlugin().apply(factory.name());
        factory.defaults().forEach((key, text) -> settings.reader().addDefault(section + "." + key, text));
        return factory.configure(settings.reader().under(section));
    }

    @SuppressWarnings("unchecked")
    private <T> Optional<Supplier<T>> byClass(Point<T> point, Class<?> type) {
        if (!point.type().isAssignableFrom(type)) {
            return wrongType(point, type);
        }
        Constructor<?> constructor;
        try {
            constructor = type.getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            settings.reject(
                    point.key(),
                    type.getName() + " has no constructor without parameters. Add one, or give an instance.");
            return Optional.empty();
        }
        settings.reader().section(point.section()); // Only the class knows its keys, so all of them count as read.
        return Optional.of(() -> {
            try {
                constructor.trySetAccessible();
                T made = (T) constructor.newInstance();
                point.configure().accept(made);
                return made;
            } catch (ReflectiveOperationException e) {
                Throwable cause = e.getCause() == null ? e : e.getCause();
                throw new MillraceException(
                        "'%s': cannot create %s: %s".formatted(point.key(), type.getName(), OneLine.describe(cause)),
                        cause);
            }
        });
    }

    private <T> Optional<Supplier<T>> wrongType(Point<T> point, Class<?> type) {
        settings.reject(
                point.key(),
                "%s does not implement %s. Implement that, or name a plugin."
                        .formatted(type.getName(), point.type().getName()));
        return Optional.empty();
    }
}
