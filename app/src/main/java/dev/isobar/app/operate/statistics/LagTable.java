package dev.isobar.app.operate.statistics;

import static dev.isobar.app.kit.control.Nodes.paragraph;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.doctor.NumberText;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.vitals.SplitLag;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.Label;

/**
 * Each source's lag: the probe's where it has any, or else Storm UI's. That starts a process for each answer, so it is polled
 * seldom, and only while the table shows.
 */
final class LagTable {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(30);
    private static final String NONE =
            "No lag is reported. The probe gives it for Isobar's sources that have a backlog, and Storm UI for Kafka spouts.";

    private static final String LIVE_ONLY = "History keeps no lag.";

    private final Runnable onChange;
    private final Label reason = paragraph(LIVE_ONLY, "hint");
    private final StatisticsTable<Row> table;
    private Optional<WatchedTopology> followed = Optional.empty();
    private Background.Job polling = Background.Job.NONE;
    private List<SpoutLag> spouts = List.of();

    /** A partition, or else why a spout has none. */
    private record Row(String spout, String description, Optional<SplitLag> lag, Optional<SpoutLag.Partition> offsets) {
        String amount() {
            return lag.map(split -> split.unit() == SplitLag.Unit.BYTES
                            ? NumberText.bytes(split.lag())
                            : LiveNumbers.whole(split.lag()))
                    .orElse(LiveNumbers.MISSING);
        }

        Duration stuckFor() {
            return lag.map(SplitLag::stuckFor).orElse(Duration.ZERO);
        }
    }

    LagTable(Runnable onChange) {
        this.onChange = onChange;
        TextTable<Row> view = new TextTable<Row>(row -> row.spout() + row.description(), "")
                .text("Spout", 1.5, Row::spout)
                .text("Partition or file", 4, Row::description)
                .number("Lag", Row::amount, row ->
                        (double) row.lag().map(SplitLag::lag).orElse(-1L))
                .number("Stuck for", row -> ProgressTables.span(row.stuckFor()), row ->
                        (double) row.stuckFor().toMillis());
        offset(view, "Committed", SpoutLag.Partition::committedOffset);
        offset(view, "Head", SpoutLag.Partition::headOffset);

        view.setPlaceholder(reason);
        table = StatisticsTable.ofTopology(
                "Lag",
                view,
                live -> Stream.concat(
                        live.components().stream().flatMap(spout -> probed(live, spout.id())),
                        spouts.stream()
                                .filter(lag ->
                                        probed(live, lag.spout()).findAny().isEmpty())
                                .flatMap(LagTable::rows)));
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

    /** Whether the probe has no lag for some spout. */
    static boolean needsStormUi(LiveTopology live) {
        return live.components().stream()
                .anyMatch(component -> component.reading().kind() == ComponentKind.SPOUT
                        && probed(live, component.id()).findAny().isEmpty());
    }

    private static Stream<Row> probed(LiveTopology live, String spout) {
        return ProgressTables.progress(live, spout).splits().stream()
                .map(split -> new Row(spout, split.split(), Optional.of(split), Optional.empty()));
    }

    private static Stream<Row> rows(SpoutLag lag) {
        return Stream.concat(
                lag
                        .problem()
                        .map(problem -> new Row(lag.spout(), problem, Optional.empty(), Optional.empty()))
                        .stream(),
                lag.partitions().stream().map(part -> {
                    String name = part.topic() + " " + part.partition();
                    return new Row(
                            lag.spout(),
                            name,
                            Optional.of(new SplitLag(name, part.lag(), SplitLag.Unit.RECORDS, Duration.ZERO)),
                            Optional.of(part));
                }));
    }

    private static void offset(TextTable<Row> view, String title, Function<SpoutLag.Partition, Long> value) {
        view.number(
                title, row -> row.offsets().map(value).map(LiveNumbers::whole).orElse(LiveNumbers.MISSING), row ->
                        (double) row.offsets().map(value).orElse(-1L));
    }
}
