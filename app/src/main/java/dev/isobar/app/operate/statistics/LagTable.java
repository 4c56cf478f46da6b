package dev.isobar.app.operate.statistics;

import static dev.isobar.app.kit.control.Nodes.paragraph;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.reading.SpoutLag;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.Label;

/** Consumer lag. Storm UI starts a process for each answer, so it is polled seldom, and only while the table shows. */
final class LagTable {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(30);
    private static final String NONE =
            "No lag is reported. Storm UI gives it for Kafka spouts, where its lag monitoring is on.";

    private static final String LIVE_ONLY = "History keeps no lag.";

    private final Runnable onChange;
    private final Label reason = paragraph(LIVE_ONLY, "hint");
    private final StatisticsTable<Row> table;
    private Optional<WatchedTopology> followed = Optional.empty();
    private Background.Job polling = Background.Job.NONE;
    private List<SpoutLag> spouts = List.of();

    /** A partition, or else why a spout has none. */
    private record Row(String spout, String description, Optional<SpoutLag.Partition> partition) {}

    LagTable(Runnable onChange) {
        this.onChange = onChange;
        TextTable<Row> view = new TextTable<Row>(row -> row.spout() + row.description(), "")
                .text("Spout", 1.5, Row::spout)
                .text("Topic and partition", 4, Row::description);
        offset(view, "Committed", SpoutLag.Partition::committedOffset);
        offset(view, "Head", SpoutLag.Partition::headOffset);
        offset(view, "Lag", SpoutLag.Partition::lag);
        view.setPlaceholder(reason);
        table = StatisticsTable.ofTopology("Lag", view, live -> spouts.stream().flatMap(LagTable::rows));
    }

    StatisticsTable<?> table() {
        return table;
    }

    void follow(Optional<WatchedTopology> next) {
        if (!next.equals(followed)) {
            followed = next;
            polling.cancel();
            spouts = List.of();
            reason.setText(next.isPresent() ? "Asking the cluster…" : LIVE_ONLY);
            next.ifPresent(watched -> polling = ViewPoller.start(
                    () -> watched.connection().lag(watched.topology().id()), POLL_INTERVAL, update -> {
                        spouts = update.value()
                                .filter(answer -> update.failure().isEmpty())
                                .orElse(List.of());
                        reason.setText(update.failure()
                                .map(Throwable::getMessage)
                                .orElse(spouts.isEmpty() ? NONE : "No partition matches."));
                        onChange.run();
                    }));
        }
    }

    private static Stream<Row> rows(SpoutLag lag) {
        return Stream.concat(
                lag.problem().map(problem -> new Row(lag.spout(), problem, Optional.empty())).stream(),
                lag.partitions().stream()
                        .map(part -> new Row(lag.spout(), part.topic() + " " + part.partition(), Optional.of(part))));
    }

    private static void offset(TextTable<Row> view, String title, Function<SpoutLag.Partition, Long> value) {
        view.number(
                title, row -> row.partition().map(value).map(LiveNumbers::whole).orElse(LiveNumbers.MISSING), row ->
                        (double) row.partition().map(value).orElse(-1L));
    }
}
