package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.cluster.reading.ErrorGroup;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.components.probe.protocol.Rejection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** A component's errors, one line for each cause. A click leads to the log, at the newest error with that cause. */
final class ErrorCauses extends VBox {
    private static final int MOST = 3;

    private final Consumer<ReportedError> openLog;
    private final Button traces;
    private List<ErrorGroup> groups = List.of();

    ErrorCauses(Consumer<ReportedError> openLog, Runnable openTraces) {
        this.openLog = openLog;
        traces = new Action("Show Errors", openTraces)
                .icon("fth-alert-octagon")
                .button(Styles.SMALL, Styles.DANGER, Styles.BUTTON_OUTLINED);
        getStyleClass().add("causes");
        Nodes.show(this, false);
    }

    void show(List<ReportedError> errors) {
        int before = groups.size();
        groups = ErrorGroup.of(errors).stream().limit(MOST).toList();
        Nodes.show(this, !groups.isEmpty());
        // The buttons are reused: replacing a button between a press and its release would lose the click.
        if (groups.size() != before) {
            getChildren()
                    .setAll(IntStream.range(0, groups.size())
                            .mapToObj(this::button)
                            .toList());
            getChildren().add(traces);
        }
        for (int i = 0; i < groups.size(); i++) {
            ((Button) getChildren().get(i)).setText(describe(groups.get(i)));
        }
    }

    private Node button(int index) {
        Button button = styled(new Button(), "cause");
        button.setMnemonicParsing(false);
        button.setWrapText(true);
        button.setMinHeight(USE_PREF_SIZE);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setOnAction(event -> openLog.accept(groups.get(index).errors().get(0)));
        explain(button, () -> "Open the worker's log at this error");
        return button;
    }

    private static String describe(ErrorGroup group) {
        ReportedError newest = group.errors().get(0);
        String cause =
                newest.rejection().map(Rejection::reason).orElse(group.cause().replaceFirst("^([a-z]\\w*\\.)+", ""));
        return "%.110s%s\n%d×, last at %s"
                .formatted(
                        cause,
                        cause.length() > 110 ? "…" : "",
                        group.errors().size(),
                        LiveNumbers.clock(newest.time()));
    }
}
