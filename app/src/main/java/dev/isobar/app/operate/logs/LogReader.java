package dev.isobar.app.operate.logs;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.logs.LogPosition;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.logs.MergedLog;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.workflows.deploy.RunLogs;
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
    private final RunLogs runs;
    private final ObjectProperty<WatchedTopology> watched = new SimpleObjectProperty<>();
    private final ObjectProperty<Optional<RunLogs.Run>> earlierRun = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<LogExcerpt> excerpt = new SimpleObjectProperty<>(LogExcerpt.NONE);
    private final ObjectProperty<Optional<LogFile>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<LogFilter> filter = new SimpleObjectProperty<>(LogFilter.ALL);
    private final BooleanProperty following = new SimpleBooleanProperty(true);
    private Background.Job reading = Background.Job.NONE;
    private Runnable lastRequest = this::follow;
    private boolean shown;

    private interface Fetch {
        LogExcerpt from(Logs logs, String topologyId) throws ClusterException;
    }

    public LogReader(Background background, RunLogs runs) {
        this.runs = runs;
        this.background = background;
        following.subscribe(this::follow);
        filter.subscribe(this::restartFollowing);
    }

    public void setTopology(Optional<WatchedTopology> next) {
        if (!next.equals(Optional.ofNullable(watched.get()))) {
            following.set(false);
            earlierRun.set(Optional.empty());
            watched.set(next.orElse(null));
            filter.set(LogFilter.ALL);
            choose(Optional.empty());
        }
    }

    public void setShown(boolean visible) {
        shown = visible;
        restartFollowing();
    }

    public void showError(WatchedTopology topology, ReportedError error) {
        setTopology(Optional.of(topology));
        earlierRun.set(Optional.empty());
        goTo("Looking for the error in the log…", (logs, id) -> LogExcerpt.at(logs, id, error));
    }

    public void showFile(WatchedTopology topology, LogFile file) {
        setTopology(Optional.of(topology));
        earlierRun.set(Optional.empty());
        filter.set(LogFilter.ALL);
        choose(Optional.of(file));
    }

    @Override
    public void close() {
        reading.cancel();
    }

    /** Absent while there is no topology. */
    ObservableValue<WatchedTopology> watched() {
        return watched;
    }

    ObservableValue<LogExcerpt> excerpt() {
        return excerpt;
    }

    /** Empty for all workers, merged. */
    ObservableValue<Optional<LogFile>> chosen() {
        return chosen;
    }

    /** Empty for the run that is watched. */
    ObservableValue<Optional<RunLogs.Run>> earlierRun() {
        return earlierRun;
    }

    void chooseRun(Optional<RunLogs.Run> run) {
        earlierRun.set(run);
        choose(Optional.empty());
    }

    /** Finds the topology's runs other than the watched one. */
    void listRuns(Consumer<List<RunLogs.Run>> found) {
        WatchedTopology topology = watched.get();
        String id = topology.topology().id();
        background.run(
                () -> runs.withLogs(topology.target(), id),
                all -> {
                    if (topology.equals(watched.get())) {
                        found.accept(
                                all.stream().filter(run -> !run.id().equals(id)).toList());
                    }
                },
                this::showNote);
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
        excerpt.set(LogExcerpt.NONE);
        following.set(true);
    }

    /** Shows an entry among its neighbours in its own log. */
    void showAround(LogPosition position) {
        goTo("", (logs, id) -> LogExcerpt.at(logs, position));
    }

    void search() {
        LogFilter wanted = filter.get();
        following.set(false);
        chosen.set(Optional.empty());
        excerpt.set(LogExcerpt.NONE.with(LogExcerpt.Note.of("Searching all of the topology's logs…")));
        read((logs, id) -> LogExcerpt.search(logs, id, wanted));
    }

    void earlier() {
        LogExcerpt now = excerpt.get();
        read((logs, id) -> now.earlier(logs));
    }

    void later() {
        LogExcerpt now = excerpt.get();
        read((logs, id) -> now.later(logs));
    }

    /** Repeats the last request. */
    void retry() {
        lastRequest.run();
    }

    void listFiles(Consumer<List<LogFile>> found) {
        WatchedTopology topology = watched.get();
        String id = runId();
        background.run(
                () -> topology.connection().logs().list(id),
                files -> {
                    if (topology.equals(watched.get()) && id.equals(runId())) {
                        found.accept(files);
                    }
                },
                this::showNote);
    }

    void download(LogFile file, Path target) {
        WatchedTopology topology = watched.get();
        following.set(false);
        showNote("Saving " + file + "…");
        background.run(
                () -> {
                    topology.connection().logs().download(file, target);
                    return "Saved " + file + " as " + target;
                },
                this::showNote,
                this::showNote);
    }

    private void goTo(String meanwhile, Fetch fetch) {
        following.set(false);
        filter.set(LogFilter.ALL);
        excerpt.set(LogExcerpt.NONE.with(LogExcerpt.Note.of(meanwhile)));
        read(fetch);
    }

    private void read(Fetch fetch) {
        following.set(false);
        reading.cancel();
        lastRequest = () -> read(fetch);
        WatchedTopology topology = watched.get();
        LogExcerpt before = excerpt.get();
        String id = runId();
        reading = background.run(
                () -> {
                    try {
                        return fetch.from(topology.connection().logs(), id);
                    } catch (ClusterException failure) {
                        return before.with(LogExcerpt.Note.of(failure));
                    }
                },
                next -> {
                    next.page().ifPresent(page -> chosen.set(Optional.of(page.file())));
                    excerpt.set(next);
                },
                this::showNote);
    }

    private void restartFollowing() {
        if (following.get()) {
            follow();
        }
    }

    private void follow() {
        reading.cancel();
        WatchedTopology topology = watched.get();
        if (shown && following.get() && topology != null) {
            lastRequest = this::follow;
            reading = ViewPoller.start(
                    question(topology),
                    FOLLOW_INTERVAL,
                    update -> excerpt.set(update.failure()
                            .map(failure -> excerpt.get().with(LogExcerpt.Note.of(failure)))
                            .or(update::value)
                            .orElseThrow()));
        }
    }

    private Poller.Question<LogExcerpt> question(WatchedTopology topology) {
        Logs logs = topology.connection().logs();
        Optional<LogFile> file = chosen.get();
        if (file.isPresent()) {
            return () -> LogExcerpt.tail(logs, file.get());
        }
        MergedLog merged = new MergedLog(logs, runId(), filter.get());
        return () -> LogExcerpt.of(merged.poll());
    }

    private String runId() {
        return earlierRun
                .get()
                .map(RunLogs.Run::id)
                .orElse(watched.get().topology().id());
    }

    private void showNote(String text) {
        excerpt.set(excerpt.get().with(LogExcerpt.Note.of(text)));
    }
}
