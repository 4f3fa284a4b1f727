package io.millrace.broker.api.admin;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import com.google.inject.TypeLiteral;
import com.google.inject.multibindings.Multibinder;
import io.millrace.broker.api.ApiHandler;

/** Adds the admin handlers. Needs bindings for {@link AdminSettings}, {@code ClusterView} and {@code ControllerClient}. */
public final class AdminApiModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(ProducerIds.class).in(Scopes.SINGLETON);

        Multibinder<ApiHandler<?, ?>> handlers =
                Multibinder.newSetBinder(binder(), new TypeLiteral<ApiHandler<?, ?>>() {});
        handlers.addBinding().to(MetadataHandler.class);
        handlers.addBinding().to(DescribeClusterHandler.class);
        handlers.addBinding().to(DescribeTopicPartitionsHandler.class);
        handlers.addBinding().to(CreateTopicsHandler.class);
        handlers.addBinding().to(DeleteTopicsHandler.class);
        handlers.addBinding().to(CreatePartitionsHandler.class);
        handlers.addBinding().to(DescribeConfigsHandler.class);
        handlers.addBinding().to(AlterConfigsHandler.class);
        handlers.addBinding().to(IncrementalAlterConfigsHandler.class);
        handlers.addBinding().to(ListConfigResourcesHandler.class);
        handlers.addBinding().to(InitProducerIdHandler.class);
    }
}
