package io.millrace.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchRules;
import io.millrace.protocol.record.BatchValidator;
import io.netty.buffer.Unpooled;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LazyLoadingTest {
    public static final class FirstRequests implements Runnable {
        @Override
        public void run() {
            ApiKey.byId(18).readRequest(new WireReader(Unpooled.EMPTY_BUFFER), (short) 0);
            new BatchValidator(100)
                    .validate(
                            new BatchBuilder().add(0, null, null).build(),
                            new BatchRules(100, null, false, 0, 0, false),
                            0);
        }
    }

    @Test
    void loadsNoMessageOrCodecBeforeItIsUsed() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        List<String> loaded = new ArrayList<>();
        try (var loader = new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                return super.findClass(name);
            }
        }) {
            Class<?> work = loader.loadClass(FirstRequests.class.getName());
            ((Runnable) work.getConstructor().newInstance()).run();
        }

        assertThat(loaded)
                .filteredOn(name -> name.matches(".*\\.message\\.\\w+(Request|Response).*"))
                .containsExactly("io.millrace.protocol.message.ApiVersionsRequest");
        assertThat(loaded).noneMatch(name -> name.matches("(?i).*(gzip|snappy|lz4|zstd).*"));
    }
}
