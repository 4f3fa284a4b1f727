package io.millrace.cli;

import io.millrace.core.StartupException;
import java.lang.reflect.Proxy;
import java.util.List;

/**
 * Turns the signals that would end the JVM into a call. A shutdown hook would not do: it can change the exit code only
 * by halting, which cuts other hooks short.
 */
final class StopSignals {
    private StopSignals() {}

    /** Runs the action, on a thread of the JVM's, for each SIGTERM, SIGINT and SIGHUP. */
    static void onEach(Runnable action) {
        try {
            install(action);
        } catch (ReflectiveOperationException e) {
            throw new StartupException("Cannot handle signals. Run without -Xrs, on a Java with jdk.unsupported.", e);
        }
    }

    // By reflection, because javac's warning about sun.misc cannot be turned off.
    private static void install(Runnable action) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        Object handler = Proxy.newProxyInstance(null, new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
            action.run();
            return null;
        });
        for (String name : List.of("TERM", "INT", "HUP")) {
            signal.getMethod("handle", signal, handlerType)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        }
    }
}
