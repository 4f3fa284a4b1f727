package io.millrace.spi.objects;

import io.millrace.spi.extension.PluginSettings;
import java.util.List;

/**
 * What a deserializer reads.
 *
 * @param allowed classes to allow beyond those that the type's fields declare, such as subclasses
 */
public record Target<T>(Class<T> type, List<Class<?>> allowed, Limits limits) {
    public Target {
        allowed = List.copyOf(allowed);
    }

    public static <T> Target<T> of(Class<T> type, Class<?>... allowed) {
        return new Target<>(type, List.of(allowed), Limits.DEFAULT);
    }

    static Target<?> read(PluginSettings settings) {
        Class<?> type = settings.optionalClass("type").orElse(Object.class);
        return new Target<>(type, settings.classes("allowed.classes"), Limits.read(settings));
    }

    public Target<T> within(Limits newLimits) {
        return new Target<>(type, allowed, newLimits);
    }
}
