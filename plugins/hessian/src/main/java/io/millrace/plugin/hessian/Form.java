package io.millrace.plugin.hessian;

import io.millrace.spi.objects.Shape;
import io.millrace.spi.objects.Slot;
import java.util.List;

/** How objects of one class travel: under which type name, and with which fields. Immutable. */
record Form(String name, Shape shape) {
    static Form of(Class<?> type) {
        return new Form(type.getName(), Shape.of(type));
    }

    /** Negative if there is no such field. */
    int slotOf(String field) {
        List<Slot> slots = shape.slots();
        int slot = slots.size() - 1;
        while (slot >= 0 && !slots.get(slot).name().equals(field)) {
            slot--;
        }
        return slot;
    }
}
