package dev.isobar.app.operate.compiled;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.scrolling;

import dev.isobar.app.canvas.CanvasPage;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A page with a read-only canvas, and a list of details in the side pane. */
public abstract class DiagramPage implements CanvasPage {
    protected final CanvasView canvas = new CanvasView(new SimpleObjectProperty<>(Selection.NONE), Optional.empty());
    protected final VBox page = new VBox();
    protected final VBox details = column("form");
    private final Node side = scrolling(details);

    @Override
    public Node content() {
        return page;
    }

    @Override
    public Optional<Node> side() {
        return Optional.of(side);
    }

    @Override
    public CanvasView canvas() {
        return canvas;
    }

    /** Empties the details, and gives them a new heading. */
    protected void startDetails(String name, String help) {
        details.getChildren().setAll(column("titles", paragraph(name, "name"), paragraph(help, "help")));
    }
}
