package io.millrace.acceptance.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedServer.class)
class RebalanceIT {
    private final Server server;

    RebalanceIT(Server server) {
        this.server = server;
    }

    @ParameterizedTest
    @EnumSource
    void membersShareThePartitionsAndReadEachRecordOnce(Style style) throws Exception {
        try (var group = new Group(server, 2)) {
            Member first = group.add(style);
            group.passRecords();

            group.add(style);
            group.awaitShares(1, 1);
            group.passRecords();
            assertThat(first.givenUp()).as("what the first gave up").hasSize(style == Style.EAGER ? 2 : 1);

            group.add(style);
            group.awaitShares(0, 1, 1);
            group.stop(first);
            group.awaitShares(1, 1);
            group.passRecords();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EAGER", "CONSUMER"})
    void g3AStaticMemberRestartsWithoutDisturbingTheOthers(Style style) throws Exception {
        try (var group = new Group(server, 2)) {
            Member steady = group.add(style, Map.of("group.instance.id", "steady"));
            Member restarting = group.add(style, Map.of("group.instance.id", "restarting"));
            group.awaitShares(1, 1);
            group.passRecords();
            int givenUp = steady.givenUp().size();

            group.stop(restarting);
            group.add(style, Map.of("group.instance.id", "restarting"));

            group.passRecords();
            assertThat(steady.givenUp()).hasSize(givenUp);
        }
    }

    @Test
    void aRegexOnTheBrokerFollowsNewTopicsAndPartitions() throws Exception {
        try (var group = new Group(server, 1)) {
            var pattern = new SubscriptionPattern(group.topic.name() + ".*");
            Member member =
                    group.add(Style.CONSUMER, Map.of(), (consumer, listener) -> consumer.subscribe(pattern, listener));
            group.awaitShares(1);

            server.createTopic(new NewTopic(group.topic.name() + "-more", 2, (short) 1));
            group.awaitShares(3);
            server.admin()
                    .createPartitions(Map.of(group.topic.name(), NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            group.awaitShares(4);

            assertThat(member.givenUp()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EAGER", "COOPERATIVE"})
    void aRunningGroupMovesToTheConsumerProtocolAndBack(Style classic) throws Exception {
        try (var group = new Group(server, 4)) {
            group.add(classic);
            group.passRecords();

            Member modern = group.add(Style.CONSUMER);
            group.awaitShares(2, 2);
            group.passRecords();
            assertThat(group.describe().type()).isEqualTo(GroupType.CONSUMER);

            group.add(classic);
            group.awaitShares(2, 1, 1);
            group.stop(modern);
            group.awaitShares(2, 2);
            group.passRecords();
            assertThat(group.describe().type()).isEqualTo(GroupType.CLASSIC);
        }
    }

    @Test
    void aGroupIsMovedOrDeletedOnlyWhileItHasNoMembersAndThenReadsFromThere() throws Exception {
        try (var group = new Group(server, 1)) {
            Member member = group.add(Style.EAGER);
            group.passRecords();
            group.passRecords();
            var back = Map.of(group.topic.partition(0), new OffsetAndMetadata(1));
            assertThatThrownBy(server.admin()
                            .alterConsumerGroupOffsets(group.id, back)
                            .all()::get)
                    .hasCauseInstanceOf(UnknownMemberIdException.class);
            assertThatThrownBy(server.admin()
                            .deleteConsumerGroups(List.of(group.id))
                            .all()::get)
                    .hasCauseInstanceOf(GroupNotEmptyException.class);
            group.stop(member);

            server.admin().alterConsumerGroupOffsets(group.id, back).all().get();

            try (var consumer = server.consumer(Map.of("group.id", group.id))) {
                consumer.subscribe(List.of(group.topic.name()));
                assertThat(consumer.poll(Server.PATIENCE))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("value 1");
            }
        }
    }
}
