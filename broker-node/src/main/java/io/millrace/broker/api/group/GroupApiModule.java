package io.millrace.broker.api.group;

import com.google.inject.AbstractModule;
import com.google.inject.TypeLiteral;
import com.google.inject.multibindings.Multibinder;
import io.millrace.broker.api.ApiHandler;

/** Adds the handlers for groups and offsets. Needs bindings for {@code GroupCoordinator} and {@code AdminSettings}. */
public final class GroupApiModule extends AbstractModule {
    @Override
    protected void configure() {
        Multibinder<ApiHandler<?, ?>> handlers =
                Multibinder.newSetBinder(binder(), new TypeLiteral<ApiHandler<?, ?>>() {});
        handlers.addBinding().to(FindCoordinatorHandler.class);
        handlers.addBinding().to(JoinGroupHandler.class);
        handlers.addBinding().to(SyncGroupHandler.class);
        handlers.addBinding().to(HeartbeatHandler.class);
        handlers.addBinding().to(LeaveGroupHandler.class);
        handlers.addBinding().to(ConsumerGroupHeartbeatHandler.class);
        handlers.addBinding().to(ConsumerGroupDescribeHandler.class);
        handlers.addBinding().to(DescribeGroupsHandler.class);
        handlers.addBinding().to(ListGroupsHandler.class);
        handlers.addBinding().to(DeleteGroupsHandler.class);
        handlers.addBinding().to(OffsetCommitHandler.class);
        handlers.addBinding().to(OffsetFetchHandler.class);
        handlers.addBinding().to(OffsetDeleteHandler.class);
    }
}
