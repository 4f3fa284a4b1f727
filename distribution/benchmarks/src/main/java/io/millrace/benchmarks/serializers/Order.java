package io.millrace.benchmarks.serializers;

import com.google.protobuf.Timestamp;
import io.millrace.benchmarks.serializers.OrderProto.OrderMessage;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** What the serializers of objects are given. */
record Order(UUID id, String customer, Status status, Instant placed, List<Line> lines) {
    enum Status {
        OPEN,
        PAID
    }

    record Line(String product, int count, BigDecimal price) {}

    static final Order SAMPLE = new Order(
            UUID.fromString("8c5f0a52-3d0e-4b7a-9c41-6f2e1d7b9a03"),
            "customer-48151",
            Status.PAID,
            Instant.parse("2025-03-14T09:26:53.589Z"),
            List.of(
                    new Line("notebook", 2, new BigDecimal("4.50")),
                    new Line("fountain pen", 1, new BigDecimal("32.00")),
                    new Line("blue ink", 3, new BigDecimal("6.95"))));

    OrderMessage toMessage() {
        OrderMessage.Builder message = OrderMessage.newBuilder()
                .setId(id.toString())
                .setCustomer(customer)
                .setStatus(OrderMessage.Status.valueOf(status.name()))
                .setPlaced(Timestamp.newBuilder()
                        .setSeconds(placed.getEpochSecond())
                        .setNanos(placed.getNano()));
        lines.forEach(line -> message.addLinesBuilder()
                .setProduct(line.product)
                .setCount(line.count)
                .setPrice(line.price.toString()));
        return message.build();
    }
}
