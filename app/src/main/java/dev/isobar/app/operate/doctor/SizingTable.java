package dev.isobar.app.operate.doctor;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;

import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.doctor.NumberText;
import dev.isobar.cluster.doctor.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The executors that each bolt needs for the target rate, and the rates that they are computed from. */
final class SizingTable extends VBox {
    private final Label caption = paragraph("", "help");
    private final TextTable<Sizing.Need> table = new TextTable<>(Sizing.Need::component, "It has no bolts.");

    SizingTable(Consumer<String> open) {
        table.text("Bolt", 1.2, Sizing.Need::component)
                .number(
                        "True rate",
                        need -> word(need.trueRate(), NumberText::rate),
                        need -> need.trueRate().orElse(0))
                .number(
                        "Out per in",
                        need -> word(need.selectivity(), share -> String.format(Locale.ROOT, "%.2f", share)),
                        need -> need.selectivity().orElse(0))
                .number("At target", need -> NumberText.rate(need.demand()), Sizing.Need::demand)
                .number("Executors", SizingTable::executors, Sizing.Need::needed)
                .onOpen(need -> open.accept(need.component()))
                .setAccessibleText("Executors for the target rate");
        getStyleClass().add("sizing");
        getChildren().addAll(caption, growing(table));
    }

    void show(Sizing sizing) {
        List<String> sentences = new ArrayList<>();
        sentences.add("For %s, %s."
                .formatted(NumberText.rate(sizing.target()), sizing.basis().phrase()));
        if (!sizing.lackOfTasks().isEmpty()) {
            sentences.add(sizing.lackOfTasks());
        }
        sentences.addAll(sizing.obstacles());
        caption.setText(String.join(" ", sentences));
        table.show(sizing.needs());
    }

    private static String executors(Sizing.Need need) {
        return need.grows() ? need.executors() + " → " + need.needed() : String.valueOf(need.executors());
    }

    private static String word(OptionalDouble value, DoubleFunction<String> word) {
        return value.isPresent() ? word.apply(value.getAsDouble()) : LiveNumbers.MISSING;
    }
}
