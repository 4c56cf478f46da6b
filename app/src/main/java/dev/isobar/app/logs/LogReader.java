package dev.isobar.app.logs;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.background.Background;
import dev.isobar.app.background.Newest;
import dev.isobar.app.monitor.Watched;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.ReportedError;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Decides which part of which log is in view, and fetches it. It asks for nothing while its pane is hidden. */
public final class LogReader implements AutoCloseable {
    private static final Duration FOLLOW_INTERVAL = Duration.ofMillis(1500);

    private final Background background;
    private final ObjectProperty<Excerpt> excerpt = new SimpleObjectProperty<>(Excerpt.NONE);
    private final ObservableList<LogFile> files = FXCollections.observableArrayList();
    private final BooleanProperty following = new SimpleBooleanProperty(true);
    private Optional<Watched> watched = Optional.empty();
    private Optional<LogFile> chosen = Optional.empty();
    private Background.Job reading = Background.Job.NONE;
    private boolean shown;

    public LogReader(Background background) {
        this.background = background;
        following.subscribe(this::follow);
    }

    public void setTopology(Optional<Watched> next) {
        if (!next.equals(watched)) {
            watched = next;
            chosen = Optional.empty();
            files.clear();
            excerpt.set(Excerpt.NONE);
            following.set(true);
            follow();
        }
    }

    public void setShown(boolean visible) {
        shown = visible;
        if (following.get()) {
            follow();
        }
    }

    public void showError(Watched topology, ReportedError error) {
        setTopology(Optional.of(topology));
        excerpt.set(Excerpt.NONE.withNote("Looking for the error in the log…"));
        read(() -> Excerpt.at(topology, error));
    }

    @Override
    public void close() {
        reading.cancel();
    }

    ObservableValue<Excerpt> excerpt() {
        return excerpt;
    }

    ObservableList<LogFile> files() {
        return files;
    }

    BooleanProperty following() {
        return following;
    }

    public void choose(LogFile file) {
        chosen = Optional.of(file);
        following.set(true);
        follow();
    }

    /** Workers come and go, so the list is fetched again whenever the user opens it. */
    void listFiles() {
        watched.ifPresent(topology -> background.run(
                () -> topology.cluster().logs().list(topology.topology().id()),
                found -> {
                    if (watched.equals(Optional.of(topology)) && !files.equals(found)) {
                        files.setAll(found);
                    }
                },
                this::complain));
    }

    void earlier() {
        Excerpt now = excerpt.get();
        watched.ifPresent(topology -> read(() -> now.earlier(topology.cluster().logs())));
    }

    void later() {
        Excerpt now = excerpt.get();
        watched.ifPresent(topology -> read(() -> now.later(topology.cluster().logs())));
    }

    private void read(Callable<Excerpt> fetch) {
        following.set(false);
        reading.cancel();
        reading = background.run(fetch, this::receive, this::complain);
    }

    private void follow() {
        reading.cancel();
        if (!shown || !following.get() || watched.isEmpty()) {
            return;
        }
        Watched topology = watched.get();
        AtomicReference<Optional<LogFile>> file = new AtomicReference<>(chosen);
        AtomicBoolean wanted = new AtomicBoolean(true);
        Poller<Excerpt> poller = Poller.start(
                () -> {
                    Excerpt tail = Excerpt.tail(topology, requireNonNull(file.get()));
                    file.set(tail.file());
                    return tail;
                },
                FOLLOW_INTERVAL,
                new Newest<>(update -> {
                    if (wanted.get()) {
                        update.failure()
                                .ifPresentOrElse(
                                        failure -> complain(String.valueOf(failure.getMessage())),
                                        () -> update.value().ifPresent(this::receive));
                    }
                }));
        reading = () -> {
            wanted.set(false);
            poller.close();
        };
    }

    private void receive(Excerpt next) {
        chosen = next.file();
        chosen.filter(file -> !files.contains(file)).ifPresent(files::add);
        excerpt.set(next);
    }

    private void complain(String failure) {
        excerpt.set(excerpt.get().withNote(failure));
    }
}
