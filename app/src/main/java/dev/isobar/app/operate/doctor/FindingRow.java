package dev.isobar.app.operate.doctor;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.cluster.doctor.Finding;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;

/** One finding. The row is updated in place, so that a poll does not lose a click or the focus. */
final class FindingRow extends HBox {
    private final Label kind = whole("", "kind");
    private final Label evidence = paragraph("", "evidence");
    private final Label advice = paragraph("", "advice");
    private Optional<String> component = Optional.empty();

    FindingRow(Consumer<String> open) {
        getStyleClass().add("finding");
        getChildren().addAll(kind, growing(column("words", evidence, advice)));
        setFocusTraversable(true);
        setOnMouseClicked(click -> component.ifPresent(open));
        setOnKeyPressed(
                key -> component.filter(id -> key.getCode() == KeyCode.ENTER).ifPresent(open));
    }

    void show(Finding finding) {
        component = finding.component();
        kind.setText(finding.kind().label());
        evidence.setText(finding.evidence());
        advice.setText(finding.advice());
        setAccessibleText(finding.evidence() + " " + finding.advice());
        Nodes.state(this, "placed", component.isPresent());
    }
}
