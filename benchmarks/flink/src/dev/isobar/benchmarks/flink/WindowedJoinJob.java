package dev.isobar.benchmarks.flink;

import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Orders;
import dev.isobar.benchmarks.input.Payments;
import dev.isobar.benchmarks.input.RowHashes;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** Flink's own window join. An order is (id, time, amount), and a payment (order, time, method, paid). */
final class WindowedJoinJob {
    private WindowedJoinJob() {}

    static void addTo(StreamExecutionEnvironment flink, String scoreboard) {
        DataStream<Tuple3<Long, Long, Long>> orders = flink.fromSource(
                new NumberedSource<>(
                        scoreboard,
                        Job.WINDOWED_JOIN,
                        Orders.STREAM,
                        number -> Tuple3.of(number, Job.timeOf(number), Orders.amount(number))),
                bySecondField(),
                "orders",
                Types.<Tuple3<Long, Long, Long>>TUPLE(Types.LONG, Types.LONG, Types.LONG));
        DataStream<Tuple4<Long, Long, String, Long>> payments = flink.fromSource(
                new NumberedSource<>(
                        scoreboard,
                        Job.WINDOWED_JOIN,
                        Payments.STREAM,
                        number -> Tuple4.of(
                                Payments.order(number),
                                Job.timeOf(number),
                                Payments.method(number),
                                Payments.paid(number))),
                bySecondField(),
                "payments",
                Types.<Tuple4<Long, Long, String, Long>>TUPLE(Types.LONG, Types.LONG, Types.STRING, Types.LONG));
        orders.join(payments)
                .where(order -> order.f0, Types.LONG)
                .equalTo(payment -> payment.f0, Types.LONG)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(Job.WINDOW_MILLIS)))
                .apply(
                        (order, payment) -> Tuple4.of(order.f0, order.f2, payment.f2, payment.f3),
                        Types.<Tuple4<Long, Long, String, Long>>TUPLE(Types.LONG, Types.LONG, Types.STRING, Types.LONG))
                .sinkTo(new HashingSink<>(scoreboard, row -> RowHashes.pair(row.f0, row.f1, row.f2, row.f3)));
    }

    private static <T extends Tuple> WatermarkStrategy<T> bySecondField() {
        return WatermarkStrategy.<T>forBoundedOutOfOrderness(Duration.ofMillis(Job.LATENESS_MILLIS))
                .withTimestampAssigner((record, none) -> record.<Long>getField(1));
    }
}
