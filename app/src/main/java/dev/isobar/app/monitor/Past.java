package dev.isobar.app.monitor;

import dev.isobar.app.background.Background;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Subject;
import dev.isobar.cluster.live.LiveTopology;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The moment of history that a view shows in place of the present, if any. It belongs to the JavaFX thread. */
public final class Past {
    private final History history;
    private final Background background;
    private final ObservableValue<Watched> watched;
    private final Consumer<String> onFailure;
    private final ObjectProperty<Optional<Sight>> sight = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableValue<Instant> time = sight.map(shown ->
            shown.flatMap(Sight::live).map(live -> live.reading().takenAt()).orElse(null));
    private Optional<Background.Job> reading = Optional.empty();
    private Optional<Callable<Optional<LiveTopology>>> next = Optional.empty();

    Past(History history, Background background, ObservableValue<Watched> watched, Consumer<String> onFailure) {
        this.history = history;
        this.background = background;
        this.watched = watched;
        this.onFailure = onFailure;
    }

    /** Absent while the view shows the present. */
    public ObservableValue<Instant> time() {
        return time;
    }

    /** Shows the last moment up to then. */
    public void goUpTo(Instant then) {
        Subject subject = watched.getValue().subject();
        ask(() -> history.upTo(subject, then));
    }

    /** Shows the first moment from then on. */
    public void goFrom(Instant then) {
        Subject subject = watched.getValue().subject();
        ask(() -> history.from(subject, then));
    }

    /** Goes back to the present or, where there is nothing but history, to its end. */
    public void leave() {
        if (watched.getValue() != null && watched.getValue().site().isRemembered()) {
            goUpTo(History.END_OF_TIME);
            return;
        }
        reading.ifPresent(Background.Job::cancel);
        reading = Optional.empty();
        next = Optional.empty();
        sight.set(Optional.empty());
    }

    ObservableValue<Optional<Sight>> sight() {
        return sight;
    }

    /** A drag asks faster than the disk answers, so only the newest wish waits. */
    private void ask(Callable<Optional<LiveTopology>> question) {
        next = Optional.of(question);
        if (reading.isEmpty()) {
            readNext();
        }
    }

    private void readNext() {
        reading = next.map(question -> background.run(
                question,
                moment -> {
                    readNext();
                    moment.ifPresent(this::show);
                },
                failure -> {
                    readNext();
                    onFailure.accept(failure);
                }));
        next = Optional.empty();
    }

    private void show(LiveTopology moment) {
        Watched then = new Watched(watched.getValue().site(), moment.reading().summary());
        sight.set(Optional.of(new Sight(
                then.is(watched.getValue()) ? watched.getValue() : then,
                Optional.of(moment),
                Optional.empty(),
                Span.NOW,
                true)));
    }
}
