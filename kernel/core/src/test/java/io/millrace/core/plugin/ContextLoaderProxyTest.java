package io.millrace.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ContextLoaderProxyTest {
    private static final ClassLoader PLUGIN = ContextLoaderProxyTest.class.getClassLoader();

    public interface Extension {
        default ClassLoader contextLoader() {
            return Thread.currentThread().getContextClassLoader();
        }

        default CompletableFuture<List<? extends Optional<Extension>>> nested() {
            return CompletableFuture.completedFuture(List.of(Optional.of(this)));
        }

        default <T> T echo(T value) {
            return value;
        }

        default CompletableFuture<Long> echoFuture(CompletableFuture<Long> future) {
            return future;
        }

        default boolean is(Extension other) {
            return other == this;
        }
    }

    private final Extension guarded = ContextLoaderProxy.guard(Extension.class, new Extension() {}, PLUGIN);

    @Test
    void guardsDefaultMethodsAndObjectsInsideContainers() {
        ClassLoader caller = ClassLoader.getPlatformClassLoader();
        try (var unused = new ContextLoader(caller)) {
            assertThat(guarded.contextLoader()).isSameAs(PLUGIN);
            assertThat(guarded.nested().join().get(0).orElseThrow().contextLoader())
                    .isSameAs(PLUGIN);
            assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(caller);
        }
    }

    @Test
    void leavesPlainValuesAsTheyAre() {
        Extension value = new Extension() {};
        CompletableFuture<Long> future = new CompletableFuture<>();

        assertThat(guarded.echo(value)).isSameAs(value);
        assertThat(guarded.echoFuture(future)).isSameAs(future);
    }

    @Test
    void handsAPluginItsOwnObjectsBack() {
        assertThat(guarded.is(guarded)).isTrue();
    }
}
