package dev.isobar.app.shell.run;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows the build log of the active drawing. */
public final class BuildPane extends StackPane {
    /** {@code log} holds null while the active page is not a drawing. */
    public BuildPane(ObservableValue<BuildLog> log) {
        VBox rows = column("build");
        ScrollPane scroll = scrolling(rows);
        Node empty = placeholder(
                "fth-package", "Nothing built yet", "Press Run on a drawing to compile, pack and submit it.");
        rows.heightProperty().subscribe(() -> scroll.setVvalue(1));
        getChildren().addAll(scroll, empty);
        log.flatMap(BuildLog::lines).orElse(List.of()).subscribe(lines -> {
            empty.setVisible(lines.isEmpty());
            rows.getChildren().setAll(lines.stream().map(BuildPane::view).toList());
        });
    }

    private static Node view(BuildLog.Line line) {
        FontIcon icon = switch (line.kind()) {
            case STEP -> new FontIcon("fth-chevron-right");
            case SUCCESS -> styled(new FontIcon("fth-check-circle"), "good");
            case CAUTION -> styled(new FontIcon("fth-help-circle"), "caution");
            case FAILURE -> styled(new FontIcon("fth-x-circle"), "error");
        };
        Label time =
                whole(String.format(Locale.ROOT, "%6.1f s", (double) line.at().toMillis() / 1000), "time");
        return row("line", time, icon, paragraph(line.text()));
    }
}
