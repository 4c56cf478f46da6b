package dev.isobar.benchmarks.handwritten;

import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Orders;
import dev.isobar.benchmarks.input.Payments;
import dev.isobar.benchmarks.input.RowHashes;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.tuple.Tuple;

/** Pairs the orders and the payments that have the same order id in a window, when the window closes. */
final class WindowJoinBolt extends TallyingBolt {
    static final String ORDERS = "orders";

    private static final long serialVersionUID = 1;

    private record Payment(String method, long paid) {}

    private record Rows(List<Long> amounts, List<Payment> payments) {}

    private final OpenWindows<Long, Rows> windows =
            new OpenWindows<>(Job.WINDOWED_JOIN, (start, order, rows) -> pair(order, rows));

    WindowJoinBolt(String scoreboard) {
        super(scoreboard);
    }

    @Override
    void take(Tuple tuple) {
        long time = tuple.getLong(1);
        Rows rows = windows.at(time)
                .computeIfAbsent(tuple.getLong(0), order -> new Rows(new ArrayList<>(1), new ArrayList<>(1)));
        if (tuple.getSourceComponent().equals(ORDERS)) {
            rows.amounts().add(tuple.getLong(2));
            windows.advance(Orders.STREAM, time);
        } else {
            rows.payments().add(new Payment(tuple.getString(2), tuple.getLong(3)));
            windows.advance(Payments.STREAM, time);
        }
    }

    @Override
    void ended(int stream) {
        windows.advance(stream, Long.MAX_VALUE);
    }

    private void pair(long order, Rows rows) {
        for (long amount : rows.amounts()) {
            for (Payment payment : rows.payments()) {
                write(RowHashes.pair(order, amount, payment.method(), payment.paid()));
            }
        }
    }
}
