package io.millrace.spi.extension;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

record SimpleFactory<T>(
        String name, List<String> aliases, Map<String, String> defaults, Function<PluginSettings, Supplier<T>> reader)
        implements Factory<T> {
    @Override
    public Supplier<T> configure(PluginSettings settings) {
        return reader.apply(settings);
    }
}
