package dev.isobar.app.operate.operations;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.cluster.reading.TopologyStatus;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;

/** The operations as actions on a monitor's topology, each enabled while the topology's state and profile allow it. */
public record OperationActions(
        Action activate, Action deactivate, Action rebalance, Action rollBack, Action kill, Action logLevel) {
    /** {@code monitor} holds null while the active page has none. */
    public static OperationActions on(ObservableValue<Monitor> monitor, Operations operations) {
        ObservableValue<Snapshot> snapshot = monitor.flatMap(Monitor::liveSnapshot)
                .map(now -> now.filter(seen ->
                                !seen.isGone() && !seen.watched().cluster().isReadOnly())
                        .orElse(null));
        ObservableValue<TopologyStatus> status = snapshot.map(seen ->
                seen.live().map(live -> live.reading().summary().status()).orElse(TopologyStatus.UNKNOWN));
        ObservableValue<Boolean> unasked =
                snapshot.map(seen -> seen.watched().cluster().isSandbox() ? true : null);
        return new OperationActions(
                new Action("Activate", () -> operations.activate(monitor.getValue()))
                        .icon("fth-play")
                        .when(status.map(now -> now == TopologyStatus.INACTIVE)),
                new Action("Deactivate…", () -> operations.deactivate(monitor.getValue()))
                        .named(unasked.map(yes -> "Deactivate"))
                        .icon("fth-pause")
                        .when(status.map(now -> now == TopologyStatus.ACTIVE)),
                new Action("Rebalance…", () -> operations.rebalance(monitor.getValue(), Map.of(), executors -> {}))
                        .icon("fth-shuffle")
                        .when(status.map(now -> now == TopologyStatus.ACTIVE || now == TopologyStatus.INACTIVE)),
                new Action("Roll Back…", () -> operations.rollBack(monitor.getValue()))
                        .icon("fth-rotate-ccw")
                        .when(monitor.flatMap(Monitor::last)
                                .map(last -> last.cluster().takesSubmissions()
                                        && !last.cluster().isSandbox())),
                new Action("Kill…", () -> operations.kill(monitor.getValue()))
                        .named(unasked.map(yes -> "Kill"))
                        .icon("fth-x-circle")
                        .when(snapshot.map(seen -> true)),
                new Action("Change Log Level…", () -> operations.setLogLevel(monitor.getValue()))
                        .icon("fth-sliders")
                        .when(snapshot.map(seen -> true)));
    }

    public List<Action> all() {
        return List.of(activate, deactivate, rebalance, rollBack, kill, logLevel);
    }
}
