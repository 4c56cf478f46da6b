package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Value;
import dev.isobar.workflows.build.Connections;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** The Test Connection button of a connector, and its result. */
final class ConnectionTester {
    private final EditedComponent edited;
    private final ExternalService service;
    private final Connections connections;
    private final Background background;
    private final Label outcome = paragraph("");
    private final BooleanProperty idle = new SimpleBooleanProperty(true);
    private Background.Job job = Background.Job.NONE;
    private List<Value> tested = List.of();

    ConnectionTester(EditedComponent edited, ExternalService service, Connections connections, Background background) {
        this.edited = edited;
        this.service = service;
        this.connections = connections;
        this.background = background;
    }

    Node build(Form form) {
        // Clear the result once the connection's properties change.
        form.onRefresh(() -> {
            if (!connection().equals(tested)) {
                job.cancel();
                finish("", "help");
            }
        });
        Action test = new Action("Test Connection", this::test).icon("fth-link").when(idle);
        return column("form-item", row("buttons", test.button(Styles.SMALL)), outcome);
    }

    private List<Value> connection() {
        return service.connection().stream().map(edited.card().values()::get).toList();
    }

    private void test() {
        edited.document().commitTyping();
        CheckedTopology checked = edited.document().checkedNow();
        String id = edited.card().id();
        tested = connection();
        finish("Connecting…", "help");
        idle.set(false);
        job = background.run(
                () -> connections.test(checked, id),
                found -> finish(found, "success"),
                reason -> finish(reason, "fault"));
    }

    private void finish(String text, String style) {
        idle.set(true);
        outcome.getStyleClass().setAll("label", style);
        say(outcome, text);
    }
}
