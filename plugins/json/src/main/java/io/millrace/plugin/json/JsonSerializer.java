package io.millrace.plugin.json;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.spi.objects.BoundedSerializer;
import io.millrace.spi.objects.Limits;
import java.io.IOException;
import java.io.OutputStream;

/** Writes the fields of objects as JSON, in UTF-8. Thread-safe. */
public final class JsonSerializer<T> extends BoundedSerializer<T> {
    private final ObjectMapper mapper;

    public JsonSerializer() {
        this(Limits.DEFAULT);
    }

    public JsonSerializer(Limits limits) {
        super("JSON", limits);
        mapper = Mappers.within(limits).build();
    }

    @Override
    protected void write(T data, OutputStream out) throws IOException {
        mapper.writeValue(out, data);
    }
}
