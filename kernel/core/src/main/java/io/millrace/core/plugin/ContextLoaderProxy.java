package io.millrace.core.plugin;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Makes a plugin's loader the context class loader during each call into it, since libraries look there. A dynamic
 * proxy covers every interface and cannot miss a new default method. What a call returns is guarded in turn, also
 * within a list, an optional or a future. Immutable.
 */
final class ContextLoaderProxy implements InvocationHandler {
    private final Object target;
    private final ClassLoader loader;

    private ContextLoaderProxy(Object target, ClassLoader loader) {
        this.target = target;
        this.loader = loader;
    }

    static <T> T guard(Class<T> type, Object target, ClassLoader loader) {
        return type.cast(Proxy.newProxyInstance(loader, new Class<?>[] {type}, new ContextLoaderProxy(target, loader)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            arguments[i] = unguard(arguments[i]);
        }
        try (var unused = new ContextLoader(loader)) {
            return guardResult(method.invoke(target, arguments), method.getGenericReturnType());
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** A plugin gets its own objects back as they were, so that it can compare and cast them. */
    private @Nullable Object unguard(@Nullable Object argument) {
        return argument instanceof Proxy
                        && Proxy.getInvocationHandler(argument) instanceof ContextLoaderProxy handler
                        && handler.loader == loader
                ? handler.target
                : argument;
    }

    private @Nullable Object guardResult(@Nullable Object result, Type declared) {
        if (result == null) {
            return null;
        }
        if (declared instanceof ParameterizedType generic) {
            Type element = generic.getActualTypeArguments()[0];
            if (mayHoldPluginCode(element)) {
                if (result instanceof List<?> list) {
                    return list.stream().map(each -> guardResult(each, element)).toList();
                } else if (result instanceof Optional<?> optional) {
                    return optional.map(value -> guardResult(value, element));
                } else if (result instanceof CompletionStage<?> future) {
                    return future.thenApply(value -> guardResult(value, element));
                }
            }
            return guardResult(result, generic.getRawType());
        }
        if (declared instanceof WildcardType wildcard) {
            return guardResult(result, wildcard.getUpperBounds()[0]);
        }
        boolean isPluginCode = result.getClass().getClassLoader() == loader;
        return isPluginCode && declared instanceof Class<?> type && type.isInterface()
                ? guard(type, result, loader)
                : result;
    }

    private static boolean mayHoldPluginCode(Type type) {
        return !(type instanceof Class<?> plain) || plain.isInterface();
    }
}
