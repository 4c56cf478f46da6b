package dev.isobar.app.operate.operations;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.submit.Rebalance;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The workers and executors of a rebalance, each component's beside the most that its tasks allow. */
final class RebalanceForm extends VBox {
    private static final int MOST = 9_999;

    private final TopologyReading reading;
    private final TextField workers = new TextField();
    private final TextField drain = new TextField();
    private final Map<ComponentReading, TextField> executors = new LinkedHashMap<>();
    private final Label excess = paragraph("", "caution");
    private final HBox taskLimit = row("ceiling", growing(excess));
    private Runnable resized = () -> {};

    RebalanceForm(TopologyReading reading, Duration usualDrain) {
        this.reading = reading;
        getStyleClass().add("dialog-form");
        workers.setText(String.valueOf(Math.max(1, reading.workers().size())));
        GridPane grid = styled(new GridPane(), "executors-grid");
        for (ComponentReading component : reading.components()) {
            TextField field = new TextField(String.valueOf(component.executors()));
            field.setAccessibleText("Executors of " + component.id());
            field.textProperty().subscribe(this::checkTaskLimits);
            executors.put(component, field);
            grid.addRow(
                    grid.getRowCount(),
                    label(component.id(), "component-name"),
                    field,
                    whole("now %d, at most %d".formatted(component.executors(), component.tasks()), "help"));
        }
        Chains chains = Chains.of(reading.config());
        executors.forEach((component, field) -> reading.component(chains.host(component.id()))
                .filter(host -> !host.equals(component))
                .map(executors::get)
                .ifPresent(first -> field.textProperty().bindBidirectional(first.textProperty())));
        Label fused = paragraph("", "help");
        Nodes.say(
                fused,
                reading.components().stream()
                        .map(component -> chains.chain(component.id()))
                        .filter(chain -> !chain.isEmpty())
                        .distinct()
                        .map(chain -> String.join(", ", chain) + " are fused into one bolt, so they change together.")
                        .collect(joining(" ")));
        HBox top = row(
                "pair",
                styled(FormDialog.item("Workers", workers, ""), "narrow"),
                Operations.drainItem(drain, usualDrain));
        top.setAlignment(Pos.TOP_LEFT);
        getChildren()
                .addAll(
                        top,
                        column("form-item", label("Executors", "caption"), styled(scrolling(grid), "bounded"), fused),
                        taskLimit);
        Nodes.show(taskLimit, false);
    }

    Node firstField() {
        return workers;
    }

    void propose(Map<String, Integer> counts) {
        executors.forEach((component, field) -> Optional.ofNullable(counts.get(component.id()))
                .map(String::valueOf)
                .ifPresent(field::setText));
    }

    /** Offers a redeploy while a component is given more executors than it has tasks. */
    void onTaskLimit(Runnable onResize, Consumer<Map<String, Integer>> redeploy) {
        resized = onResize;
        taskLimit.getChildren().add(new Action("Redeploy…", () -> redeploy.accept(changed())).button(Styles.SMALL));
    }

    /** Throws {@link IllegalArgumentException} with a sentence for the user. */
    Rebalance read() {
        executors.forEach((component, field) -> FormDialog.number(field, 1, Math.max(1, component.tasks())));
        int count = FormDialog.number(workers, 1, MOST);
        return new Rebalance(
                count == reading.workers().size() ? OptionalInt.empty() : OptionalInt.of(count),
                changed(),
                Operations.drain(drain));
    }

    private Map<String, Integer> changed() {
        Map<String, Integer> changed = new TreeMap<>();
        executors.forEach((component, field) -> {
            if (typed(field) > 0 && typed(field) != component.executors()) {
                changed.put(component.id(), typed(field));
            }
        });
        return changed;
    }

    private void checkTaskLimits() {
        String text = executors.entrySet().stream()
                .filter(entry -> typed(entry.getValue()) > entry.getKey().tasks())
                .findFirst()
                .map(entry -> "The most for %s is %d, its number of tasks. Only a redeploy adds tasks."
                        .formatted(entry.getKey().id(), entry.getKey().tasks()))
                .orElse("");
        if (!text.equals(excess.getText())) {
            excess.setText(text);
            Nodes.show(taskLimit, !text.isEmpty());
            resized.run();
        }
    }

    private static int typed(TextField field) {
        String text = field.getText().strip();
        return text.matches("\\d{1,4}") ? Integer.parseInt(text) : 0;
    }
}
