package dev.isobar.app.shell.run;

import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.say;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.StartMode;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Lets the user choose what a new run starts from, and says what that choice would overwrite. */
final class StartChooser extends VBox {
    private final Handover handover;
    private final ToggleGroup choices = new ToggleGroup();
    private final Label outlook = paragraph("", "help");
    private final Label cautions = paragraph("", "caution");
    private Runnable onResize = () -> {};

    /** Where state would be lost, nothing is chosen until the user chooses. */
    StartChooser(Handover handover) {
        this.handover = handover;
        getStyleClass().add("start-chooser");
        getChildren().add(Nodes.label("State", "caption"));
        handover.obstacles().forEach(obstacle -> getChildren().add(paragraph(obstacle)));
        StartMode leastLossy = handover.leastLossyStart();
        if (leastLossy.equals(StartMode.CARRY)) {
            offer("Go on from the last run", leastLossy).setSelected(true);
        } else if (!leastLossy.isClean()) {
            offer(
                    "Start " + String.join(", ", leastLossy.freshCards()) + " from nothing, and keep the rest",
                    leastLossy);
        }
        offer("Start every card from nothing", StartMode.FRESH);
        if (handover.next().manifest().isPresent()) {
            offer("Start every card from nothing, and read the sources again", StartMode.REREAD);
        }
        getChildren().addAll(outlook, cautions);
        explain();
        choices.selectedToggleProperty().subscribe(() -> {
            explain();
            onResize.run();
        });
    }

    void setOnResize(Runnable listener) {
        onResize = listener;
    }

    /** Throws {@link IllegalArgumentException}, with a sentence for the user, while nothing is chosen. */
    StartMode read() {
        return chosen().orElseThrow(() -> new IllegalArgumentException("Choose what the new run starts from."));
    }

    private Optional<StartMode> chosen() {
        return Optional.ofNullable(choices.getSelectedToggle()).map(toggle -> (StartMode) toggle.getUserData());
    }

    private RadioButton offer(String text, StartMode start) {
        RadioButton button = new RadioButton(text);
        button.setMnemonicParsing(false);
        button.setWrapText(true);
        button.setUserData(start);
        button.setToggleGroup(choices);
        getChildren().add(button);
        return button;
    }

    private void explain() {
        say(outlook, chosen().map(handover::describe).orElse(""));
        say(cautions, String.join("\n", handover.cautions(chosen().orElse(handover.leastLossyStart()))));
    }
}
