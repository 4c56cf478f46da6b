package dev.isobar.app.doctor;

import static dev.isobar.app.look.Parts.paragraph;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.background.Background;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.dialog.FormDialog;
import dev.isobar.app.monitor.Monitor;
import dev.isobar.app.monitor.Watched;
import dev.isobar.app.operations.Operations;
import dev.isobar.cluster.doctor.Sizing;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.workflows.Designs;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Applies a sizing: by a rebalance or, where tasks cap that, by a redeploy of the drawing. Either asks first.
 *
 * @param drawingOf the open drawing of a topology
 * @param redeploy gives the drawing the executors, and starts it in the topology's place
 */
public record Remedy(
        Operations operations,
        Alerts alerts,
        Background background,
        Function<Watched, Optional<DrawingPage>> drawingOf,
        BiConsumer<Watched, Map<String, Integer>> redeploy) {

    /** {@code begun} is given the executors once the change is made or under way. */
    void apply(Monitor monitor, Sizing sizing, Consumer<Map<String, Integer>> begun) {
        Watched watched = monitor.last().getValue();
        boolean redeployable = watched.site().takesSubmissions()
                && drawingOf
                        .apply(watched)
                        .filter(page -> replaces(page, watched))
                        .isPresent();
        if (sizing.takesRedeploy() && redeployable) {
            confirmRedeploy(watched, sizing, begun);
        } else if (sizing.changesWithinTasks().isEmpty()) {
            alerts.fail(
                    "Only a redeploy adds tasks to " + watched.title(),
                    sizing.lackOfTasks()
                            + " Open its project, with a profile that reaches Nimbus, and try again. If it was not drawn in Isobar, raise the executors and tasks in its code, and submit it anew.");
        } else {
            operations.rebalance(monitor, sizing.changesWithinTasks(), redeploy, executors -> {
                drawingOf.apply(watched).ifPresent(page -> page.launch().changed(watched, Designs.resize(executors)));
                begun.accept(executors);
            });
        }
    }

    private void confirmRedeploy(Watched watched, Sizing sizing, Consumer<Map<String, Integer>> begun) {
        FormDialog dialog = new FormDialog(
                alerts,
                background,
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
                        + (watched.site().isSandbox()
                                ? "As every Run in the sandbox, it starts clean."
                                : "The next step shows what changes, and what becomes of its state.")));
        dialog.dangerous()
                .onConfirm(() -> {
                    dialog.close();
                    redeploy.accept(watched, sizing.changes());
                    begun.accept(sizing.changes());
                })
                .show();
    }

    private static boolean replaces(DrawingPage page, Watched watched) {
        return TopologyCompiler.stormName(page.document().topology().name())
                .equals(watched.topology().name());
    }
}
