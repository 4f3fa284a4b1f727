package io.millrace.core.lifecycle;

import com.google.inject.Binder;
import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.Stage;
import com.google.inject.spi.Message;
import io.millrace.core.StartupException;
import java.util.ArrayList;
import java.util.List;

/** Builds injectors that guess nothing: every binding is explicit, cycles fail, and singletons are made at once. */
public final class Bootstrap {
    private Bootstrap() {}

    /**
     * Constructors should take nothing that needs releasing, since nobody stops them if a later one fails.
     *
     * @throws StartupException if a constructor or provider threw one
     */
    public static Injector injector(Module... modules) {
        List<Module> all = new ArrayList<>(List.of(modules));
        all.add(Bootstrap::beStrict);
        try {
            return Guice.createInjector(Stage.PRODUCTION, all);
        } catch (CreationException e) {
            for (Message message : e.getErrorMessages()) {
                if (message.getCause() instanceof StartupException expected) {
                    throw expected;
                }
            }
            throw e;
        }
    }

    private static void beStrict(Binder binder) {
        binder.disableCircularProxies();
        binder.requireExplicitBindings();
        binder.requireExactBindingAnnotations();
    }
}
