package dev.isobar.app.operate.doctor;

import static dev.isobar.app.kit.control.Nodes.paragraph;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.operations.DrawingLookup;
import dev.isobar.app.operate.operations.Operations;
import dev.isobar.cluster.doctor.Sizing;
import java.util.Map;
import java.util.function.Consumer;

/** Applies a sizing: by a rebalance or, if a bolt has too few tasks, by a redeploy of the drawing. Both ask first. */
public record SizingAction(Operations operations, DrawingLookup<?> drawings, Dialogs dialogs) {

    /** {@code begun} is given the executors once the change is made or under way. */
    void apply(Monitor monitor, Sizing sizing, Consumer<Map<String, Integer>> begun) {
        WatchedTopology watched = monitor.last().getValue();

        if (sizing.takesRedeploy() && drawings.canRedeploy(watched)) {
            confirmRedeploy(watched, sizing, begun);
        } else if (sizing.changesWithinTasks().isEmpty()) {
            dialogs.fail(
                    "Only a redeploy adds tasks to " + watched.title(),
                    sizing.lackOfTasks()
                            + " Open its project, with a profile that reaches Nimbus, and try again. If it was not drawn in Isobar, raise the executors and tasks in its code, and submit it anew.");
        } else {
            operations.rebalance(monitor, sizing.changesWithinTasks(), executors -> {
                drawings.rebalanced(watched, executors);
                begun.accept(executors);
            });
        }
    }

    private void confirmRedeploy(WatchedTopology watched, Sizing sizing, Consumer<Map<String, Integer>> begun) {
        FormDialog dialog = dialogs.form(
                "Redeploy " + watched.title() + "?",
                "Redeploy",
                paragraph(sizing.lackOfTasks() + " Only a redeploy adds tasks."),
                paragraph(
                        sizing.needs().stream()
                                .filter(Sizing.Need::grows)
                                .map(need ->
                                        "%s ×%d → ×%d".formatted(need.component(), need.executors(), need.needed()))
                                .collect(joining("\n")),
                        "code"),
                paragraph("The drawing gets these executors, and is started as it then stands. "
                        + (watched.cluster().isSandbox()
                                ? "As every Run in the sandbox, it starts clean."
                                : "The next step shows what changes, and what becomes of its state.")));
        dialog.dangerous()
                .onConfirm(() -> {
                    dialog.close();
                    operations.redeploy(watched, sizing.changes());
                    begun.accept(sizing.changes());
                })
                .show();
    }
}
