package dev.isobar.benchmarks.flink;

import dev.isobar.benchmarks.handwritten.ViewParser;
import dev.isobar.benchmarks.input.AdEvents;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.RowHashes;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** The stateless steps are one function, chained to the source. Each window keeps only a count. */
final class AdCampaignsJob {
    private AdCampaignsJob() {}

    static void addTo(StreamExecutionEnvironment flink, String scoreboard, String campaigns) {
        flink.fromSource(
                        new NumberedSource<>(scoreboard, Job.AD_CAMPAIGNS, 0, new AdEvents()::json),
                        WatermarkStrategy.noWatermarks(),
                        "events",
                        Types.STRING)
                .flatMap(new Views(campaigns))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Tuple2<String, Long>>forBoundedOutOfOrderness(
                                Duration.ofMillis(Job.LATENESS_MILLIS))
                        .withTimestampAssigner((view, none) -> view.f1))
                .keyBy(view -> view.f0, Types.STRING)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(Job.WINDOW_MILLIS)))
                .aggregate(new Count(), new WithWindow())
                .sinkTo(new HashingSink<>(scoreboard, row -> RowHashes.views(row.f0, row.f1, row.f2)));
    }

    /** Gives each view's campaign and time. */
    @SuppressWarnings("NullAway.Init") // Flink calls open() first.
    private static final class Views extends RichFlatMapFunction<String, Tuple2<String, Long>> {
        private static final long serialVersionUID = 1;

        private final String campaigns;
        private final Tuple2<String, Long> reused = new Tuple2<>();
        private transient ViewParser parser;

        Views(String campaigns) {
            this.campaigns = campaigns;
        }

        @Override
        public void open(OpenContext context) {
            parser = new ViewParser(campaigns);
        }

        @Override
        public void flatMap(String json, Collector<Tuple2<String, Long>> out) {
            ViewParser.View view = parser.parse(json);
            if (view != null) {
                reused.setFields(view.campaign(), view.time());
                out.collect(reused);
            }
        }
    }

    private static final class Count implements AggregateFunction<Tuple2<String, Long>, Long, Long> {
        private static final long serialVersionUID = 1;

        @Override
        public Long createAccumulator() {
            return 0L;
        }

        @Override
        public Long add(Tuple2<String, Long> view, Long count) {
            return count + 1;
        }

        @Override
        public Long getResult(Long count) {
            return count;
        }

        @Override
        public Long merge(Long one, Long other) {
            return one + other;
        }
    }

    private static final class WithWindow
            implements WindowFunction<Long, Tuple3<String, Long, Long>, String, TimeWindow> {
        private static final long serialVersionUID = 1;

        @Override
        public void apply(
                String campaign, TimeWindow window, Iterable<Long> count, Collector<Tuple3<String, Long, Long>> out) {
            out.collect(Tuple3.of(campaign, window.getStart(), count.iterator().next()));
        }
    }
}
