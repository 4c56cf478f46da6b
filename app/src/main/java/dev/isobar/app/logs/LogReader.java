package dev.isobar.app.logs;

import dev.isobar.app.background.Background;
import dev.isobar.app.background.Polls;
import dev.isobar.app.monitor.Watched;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.logs.LogPosition;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.logs.MergedLog;
import dev.isobar.cluster.reading.ReportedError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Decides which entries of which logs are in view, and fetches them. It follows no log while its pane is hidden. */
public final class LogReader implements AutoCloseable {
    private static final Duration FOLLOW_INTERVAL = Duration.ofMillis(1500);

    private final Background background;
    private final ObjectProperty<Watched> watched = new SimpleObjectProperty<>();
    private final ObjectProperty<Excerpt> excerpt = new SimpleObjectProperty<>(Excerpt.NONE);
    private final ObjectProperty<Optional<LogFile>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<LogFilter> filter = new SimpleObjectProperty<>(LogFilter.ALL);
    private final BooleanProperty following = new SimpleBooleanProperty(true);
    private Background.Job reading = Background.Job.NONE;
    private Runnable again = this::follow;
    private boolean shown;

    private interface Fetch {
        Excerpt from(Logs logs, String topologyId) throws ClusterException;
    }

    public LogReader(Background background) {
        this.background = background;
        following.subscribe(this::follow);
        filter.subscribe(this::followOn);
    }

    public void setTopology(Optional<Watched> next) {
        if (!next.equals(Optional.ofNullable(watched.get()))) {
            following.set(false);
            watched.set(next.orElse(null));
            filter.set(LogFilter.ALL);
            choose(Optional.empty());
        }
    }

    public void setShown(boolean visible) {
        shown = visible;
        followOn();
    }

    public void showError(Watched topology, ReportedError error) {
        setTopology(Optional.of(topology));
        goTo("Looking for the error in the log…", (logs, id) -> Excerpt.at(logs, id, error));
    }

    public void showFile(Watched topology, LogFile file) {
        setTopology(Optional.of(topology));
        filter.set(LogFilter.ALL);
        choose(Optional.of(file));
    }

    @Override
    public void close() {
        reading.cancel();
    }

    /** Absent while there is no topology. */
    ObservableValue<Watched> watched() {
        return watched;
    }

    ObservableValue<Excerpt> excerpt() {
        return excerpt;
    }

    /** Empty for all workers, merged. */
    ObservableValue<Optional<LogFile>> chosen() {
        return chosen;
    }

    ObjectProperty<LogFilter> filter() {
        return filter;
    }

    BooleanProperty following() {
        return following;
    }

    void choose(Optional<LogFile> file) {
        following.set(false);
        chosen.set(file);
        excerpt.set(Excerpt.NONE);
        following.set(true);
    }

    /** Shows an entry among its neighbours in its own log. */
    void showAround(LogPosition position) {
        goTo("", (logs, id) -> Excerpt.at(logs, position));
    }

    void search() {
        LogFilter wanted = filter.get();
        following.set(false);
        chosen.set(Optional.empty());
        excerpt.set(Excerpt.NONE.with(Excerpt.Note.of("Searching all of the topology's logs…")));
        read((logs, id) -> Excerpt.search(logs, id, wanted));
    }

    void earlier() {
        Excerpt now = excerpt.get();
        read((logs, id) -> now.earlier(logs));
    }

    void later() {
        Excerpt now = excerpt.get();
        read((logs, id) -> now.later(logs));
    }

    /** Repeats the last request. */
    void retry() {
        again.run();
    }

    void listFiles(Consumer<List<LogFile>> found) {
        Watched topology = watched.get();
        background.run(
                () -> topology.cluster().logs().list(topology.topology().id()),
                files -> {
                    if (topology.equals(watched.get())) {
                        found.accept(files);
                    }
                },
                this::tell);
    }

    void download(LogFile file, Path target) {
        Watched topology = watched.get();
        following.set(false);
        tell("Saving " + file + "…");
        background.run(
                () -> {
                    topology.cluster().logs().download(file, target);
                    return "Saved " + file + " as " + target;
                },
                this::tell,
                this::tell);
    }

    private void goTo(String meanwhile, Fetch fetch) {
        following.set(false);
        filter.set(LogFilter.ALL);
        excerpt.set(Excerpt.NONE.with(Excerpt.Note.of(meanwhile)));
        read(fetch);
    }

    private void read(Fetch fetch) {
        following.set(false);
        reading.cancel();
        again = () -> read(fetch);
        Watched topology = watched.get();
        Excerpt before = excerpt.get();
        reading = background.run(
                () -> {
                    try {
                        return fetch.from(
                                topology.cluster().logs(), topology.topology().id());
                    } catch (ClusterException failure) {
                        return before.with(Excerpt.Note.of(failure));
                    }
                },
                next -> {
                    next.page().ifPresent(page -> chosen.set(Optional.of(page.file())));
                    excerpt.set(next);
                },
                this::tell);
    }

    private void followOn() {
        if (following.get()) {
            follow();
        }
    }

    private void follow() {
        reading.cancel();
        Watched topology = watched.get();
        if (shown && following.get() && topology != null) {
            again = this::follow;
            reading = Polls.start(
                    question(topology),
                    FOLLOW_INTERVAL,
                    update -> excerpt.set(update.failure()
                            .map(failure -> excerpt.get().with(Excerpt.Note.of(failure)))
                            .or(update::value)
                            .orElseThrow()));
        }
    }

    private Poller.Question<Excerpt> question(Watched topology) {
        Logs logs = topology.cluster().logs();
        Optional<LogFile> file = chosen.get();
        if (file.isPresent()) {
            return () -> Excerpt.tail(logs, file.get());
        }
        MergedLog merged = new MergedLog(logs, topology.topology().id(), filter.get());
        return () -> Excerpt.of(merged.poll());
    }

    private void tell(String text) {
        excerpt.set(excerpt.get().with(Excerpt.Note.of(text)));
    }
}
