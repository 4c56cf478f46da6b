package dev.isobar.app.operate.monitor;

import dev.isobar.app.kit.background.Background;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * The samples that the charts draw: for a time window, the history up to the shown snapshot; otherwise the latest
 * reports.
 */
final class ChartData {
    /** A chart has about this many points, so the history is read at most once for each new point. */
    private static final int READS_PER_WINDOW = 300;

    private static final Duration RAREST_READ = Duration.ofSeconds(10);

    private final History history;
    private final Background background;
    private final ObservableValue<Optional<Snapshot>> snapshot;
    private final ObservableValue<TimeSpan> span;
    private final ObjectProperty<Map<String, List<LiveComponent.Sample>>> samples =
            new SimpleObjectProperty<>(Map.of());
    private Optional<TimeRange> asked = Optional.empty();
    private boolean reading;

    private record TimeRange(HistoryKey historyKey, Duration length, Instant end, boolean past) {
        boolean covers(TimeRange wanted) {
            Duration slack =
                    past ? Duration.ZERO : Collections.min(List.of(RAREST_READ, length.dividedBy(READS_PER_WINDOW)));
            return equals(new TimeRange(wanted.historyKey, wanted.length, end, wanted.past))
                    && Duration.between(end, wanted.end).abs().compareTo(slack) <= 0;
        }
    }

    ChartData(
            History history,
            Background background,
            ObservableValue<Optional<Snapshot>> snapshot,
            ObservableValue<TimeSpan> span) {
        this.history = history;
        this.background = background;
        this.snapshot = snapshot;
        this.span = span;
        snapshot.subscribe(this::follow);
        span.subscribe(this::follow);
    }

    List<LiveComponent.Sample> of(LiveComponent component) {
        return samples.get().getOrDefault(component.id(), component.recent());
    }

    void onChange(Runnable listener) {
        samples.subscribe((before, now) -> listener.run());
    }

    private void follow() {
        Optional<TimeRange> wanted = snapshot.getValue()
                .filter(any -> span.getValue() != TimeSpan.NOW)
                .flatMap(shown -> shown.live()
                        .map(live -> new TimeRange(
                                shown.watched().historyKey(),
                                span.getValue().length(),
                                live.reading().takenAt(),
                                shown.isPast())));
        if (wanted.isEmpty()) {
            asked = wanted;
            samples.set(Map.of());
        } else if (!reading && asked.filter(last -> last.covers(wanted.get())).isEmpty()) {
            TimeRange range = wanted.get();
            asked = wanted;
            reading = true;
            // The timeline says why the history cannot be read.
            background.run(
                    () -> history.trends(range.historyKey(), range.end().minus(range.length()), range.end()),
                    this::take,
                    failure -> take(Map.of()));
        }
    }

    private void take(Map<String, List<LiveComponent.Sample>> read) {
        reading = false;
        samples.set(read);
        follow();
    }
}
