package io.millrace.core.lifecycle;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.CreationException;
import io.millrace.core.StartupException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import org.junit.jupiter.api.Test;

class BootstrapTest {
    interface Egg {}

    static final class Straw {
        @Inject
        Straw() {}
    }

    record Nest(Straw straw) {
        @Inject
        Nest {}
    }

    record Hen(Egg egg) implements Egg {
        @Inject
        Hen {}
    }

    static final class Fox {
        @Inject
        Fox() {
            throw new StartupException("No foxes.");
        }
    }

    @Test
    void refusesADependencyThatNoModuleBinds() {
        assertThatThrownBy(() -> Bootstrap.injector(binder -> binder.bind(Nest.class)))
                .isInstanceOf(CreationException.class)
                .hasMessageContaining("Explicit bindings are required");
    }

    @Test
    void refusesACycle() {
        assertThatThrownBy(() -> Bootstrap.injector(
                        binder -> binder.bind(Egg.class).to(Hen.class).in(Singleton.class)))
                .isInstanceOf(CreationException.class)
                .hasMessageContaining("circular dependencies are disabled");
    }

    @Test
    void makesSingletonsAtOnceAndPassesOnTheirOneLine() {
        assertThatThrownBy(() ->
                        Bootstrap.injector(binder -> binder.bind(Fox.class).in(Singleton.class)))
                .isInstanceOf(StartupException.class)
                .hasMessage("No foxes.");
    }
}
