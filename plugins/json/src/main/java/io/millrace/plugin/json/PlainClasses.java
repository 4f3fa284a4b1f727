package io.millrace.plugin.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.VisibilityChecker;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.millrace.spi.objects.Shape;

/**
 * Lets a plain class travel by its fields, with no getter, setter or special constructor. Jackson's annotations still
 * have the last word. Immutable.
 */
final class PlainClasses extends SimpleModule {
    private static final long serialVersionUID = 1;

    @Override
    public void setupModule(SetupContext context) {
        context.insertAnnotationIntrospector(new ByFields());
        context.addValueInstantiators(PlainClasses::instantiator);
    }

    private static ValueInstantiator instantiator(
            DeserializationConfig config, BeanDescription bean, ValueInstantiator usual) {
        boolean isCreatable =
                usual.canCreateUsingDefault() || usual.canCreateFromObjectWith() || usual.canCreateUsingDelegate();
        return isCreatable || !Shape.isPlain(bean.getBeanClass())
                ? usual
                : new Blank(usual, Shape.of(bean.getBeanClass()));
    }

    private static final class ByFields extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public VisibilityChecker<?> findAutoDetectVisibility(AnnotatedClass type, VisibilityChecker<?> usual) {
            boolean isAnnotated = type.hasAnnotation(JsonAutoDetect.class);
            return isAnnotated || !Shape.isPlain(type.getRawType())
                    ? usual
                    : usual.withFieldVisibility(Visibility.ANY)
                            .withGetterVisibility(Visibility.NONE)
                            .withIsGetterVisibility(Visibility.NONE)
                            .withSetterVisibility(Visibility.NONE);
        }
    }

    private static final class Blank extends ValueInstantiator.Delegating {
        private static final long serialVersionUID = 1;

        private final transient Shape shape;

        Blank(ValueInstantiator usual, Shape shape) {
            super(usual);
            this.shape = shape;
        }

        @Override
        public boolean canCreateUsingDefault() {
            return true;
        }

        @Override
        public Object createUsingDefault(DeserializationContext context) {
            return shape.build(shape.newValues());
        }
    }
}
