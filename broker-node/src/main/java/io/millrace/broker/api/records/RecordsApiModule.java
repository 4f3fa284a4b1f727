package io.millrace.broker.api.records;

import com.google.inject.AbstractModule;
import com.google.inject.TypeLiteral;
import com.google.inject.multibindings.Multibinder;
import io.millrace.broker.api.ApiHandler;

/** Adds the handlers that write, find and delete records. */
public final class RecordsApiModule extends AbstractModule {
    @Override
    protected void configure() {
        Multibinder<ApiHandler<?, ?>> handlers =
                Multibinder.newSetBinder(binder(), new TypeLiteral<ApiHandler<?, ?>>() {});
        handlers.addBinding().to(ProduceHandler.class);
        handlers.addBinding().to(FetchHandler.class);
        handlers.addBinding().to(ListOffsetsHandler.class);
        handlers.addBinding().to(OffsetForLeaderEpochHandler.class);
        handlers.addBinding().to(DeleteRecordsHandler.class);
        handlers.addBinding().to(DescribeLogDirsHandler.class);
    }
}
