package dev.isobar.app.launch;

import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.say;

import dev.isobar.app.look.Parts;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.Start;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Lets the user choose what a new run starts from, and says what the chosen way would overwrite. */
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
        getChildren().add(Parts.label("State", "caption"));
        handover.obstacles().forEach(obstacle -> getChildren().add(paragraph(obstacle)));
        Start mildest = handover.mildest();
        if (mildest.equals(Start.CARRY)) {
            offer("Go on from the last run", mildest).setSelected(true);
        } else if (!mildest.isClean()) {
            offer("Start " + String.join(", ", mildest.freshCards()) + " from nothing, and keep the rest", mildest);
        }
        offer("Start every card from nothing", Start.FRESH);
        if (handover.next().manifest().isPresent()) {
            offer("Start every card from nothing, and read the sources again", Start.REREAD);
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
    Start read() {
        return chosen().orElseThrow(() -> new IllegalArgumentException("Choose what the new run starts from."));
    }

    private Optional<Start> chosen() {
        return Optional.ofNullable(choices.getSelectedToggle()).map(toggle -> (Start) toggle.getUserData());
    }

    private RadioButton offer(String text, Start start) {
        RadioButton button = new RadioButton(text);
        button.setMnemonicParsing(false);
        button.setWrapText(true);
        button.setUserData(start);
        button.setToggleGroup(choices);
        getChildren().add(button);
        return button;
    }

    private void explain() {
        say(outlook, chosen().map(handover::outlook).orElse(""));
        say(cautions, String.join("\n", handover.cautions(chosen().orElse(handover.mildest()))));
    }
}
