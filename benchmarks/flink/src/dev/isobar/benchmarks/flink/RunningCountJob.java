package dev.isobar.benchmarks.flink;

import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.RowHashes;
import dev.isobar.benchmarks.input.Scoreboard;
import dev.isobar.benchmarks.input.Visits;
import java.io.IOException;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Keeps one number for each user. */
final class RunningCountJob {
    private RunningCountJob() {}

    static void addTo(StreamExecutionEnvironment flink, String scoreboard) {
        Visits visits = Scoreboard.open(scoreboard).visits();
        flink.fromSource(
                        new NumberedSource<>(scoreboard, Job.RUNNING_COUNT, 0, visits::user),
                        WatermarkStrategy.noWatermarks(),
                        "visits",
                        Types.STRING)
                .keyBy(user -> user, Types.STRING)
                .process(new Count())
                .sinkTo(new HashingSink<>(scoreboard, row -> RowHashes.count(row.f0, row.f1)));
    }

    @SuppressWarnings("NullAway.Init") // Flink calls open() first.
    private static final class Count extends KeyedProcessFunction<String, String, Tuple2<String, Long>> {
        private static final long serialVersionUID = 1;

        private final Tuple2<String, Long> reused = new Tuple2<>();
        private transient ValueState<Long> count;

        @Override
        public void open(OpenContext context) {
            count = getRuntimeContext().getState(new ValueStateDescriptor<>("count", Types.LONG));
        }

        @Override
        public void processElement(String user, Context context, Collector<Tuple2<String, Long>> out)
                throws IOException {
            Long before = count.value();
            Long now = before == null ? 1 : before + 1;
            count.update(now);
            reused.setFields(user, now);
            out.collect(reused);
        }
    }
}
