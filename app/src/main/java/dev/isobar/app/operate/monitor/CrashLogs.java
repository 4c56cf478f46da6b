package dev.isobar.app.operate.monitor;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javafx.scene.layout.FlowPane;

/** While workers are dying, a button for the log of each slot that the topology has had. */
final class CrashLogs extends FlowPane {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(10);
    private static final int MOST = 12;

    private final Monitor monitor;
    private final ErrorLinks links;
    private Optional<WatchedTopology> listing = Optional.empty();
    private Background.Job polling = Background.Job.NONE;
    private List<LogFile> shown = List.of();

    CrashLogs(Monitor monitor, ErrorLinks links) {
        this.monitor = monitor;
        this.links = links;
        getStyleClass().add("crash-logs");
        setPickOnBounds(false);
        setPrefWrapLength(560);
        Nodes.show(this, false);
        monitor.liveSnapshot().subscribe(this::follow);
        monitor.paused().subscribe(this::follow);
    }

    private void follow() {
        Optional<Snapshot> crashing = monitor.liveSnapshot()
                .getValue()
                .filter(snapshot -> !monitor.paused().getValue()
                        && !snapshot.isGone()
                        && snapshot.live()
                                .map(live -> live.verdict().cause())
                                .filter(cause -> cause == Cause.WORKER_DOWN || cause == Cause.CRASH_LOOP)
                                .isPresent());
        if (!crashing.map(Snapshot::watched).equals(listing)) {
            listing = crashing.map(Snapshot::watched);
            polling.cancel();
            Nodes.show(this, false);
            crashing.ifPresent(snapshot -> {
                WatchedTopology watched = snapshot.watched();
                // The fallback if listing the logs fails. Opening one of these then shows the reason.
                List<LogFile> present = snapshot.live().stream()
                        .flatMap(live -> live.reading().workers().stream())
                        .map(worker -> LogFile.of(watched.topology().id(), worker.worker()))
                        .toList();
                polling = ViewPoller.start(
                        () -> watched.connection()
                                .logs()
                                .list(watched.topology().id()),
                        POLL_INTERVAL,
                        update -> show(watched, update.value().orElse(present)));
            });
        }
    }

    private void show(WatchedTopology watched, List<LogFile> files) {
        // A JVM that never starts leaves only worker.log.err, which sorts after worker.log.
        Map<WorkerSlot, LogFile> bySlot = new TreeMap<>();
        files.stream()
                .filter(file -> file.name().matches("worker\\.log(\\.err)?"))
                .forEach(file -> bySlot.putIfAbsent(file.worker(), file));
        List<LogFile> logs = bySlot.values().stream().limit(MOST).toList();
        if (!logs.equals(shown) || !isVisible()) {
            shown = logs;
            getChildren()
                    .setAll(logs.stream()
                            .map(file -> new Action("Log of " + file.worker(), () -> links.openFile(watched, file))
                                    .icon("fth-file-text")
                                    .button(Styles.SMALL))
                            .toList());
            Nodes.show(this, true);
        }
    }
}
