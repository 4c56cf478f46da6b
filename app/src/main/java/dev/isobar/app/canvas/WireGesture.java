package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.route.Lines;
import dev.isobar.app.look.Parts;
import dev.isobar.model.Wire;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.shape.Polyline;

/** Drags a new wire from a stream's port. It can be dropped anywhere on another bolt. */
final class WireGesture implements Gesture {
    private static final double REACH = 20;

    private final Sheet sheet;
    private final Card source;
    private final String stream;
    private final CanvasEdits edits;
    private final Polyline line = Parts.styled(new Polyline(), "draft-wire");
    private Optional<Card> target = Optional.empty();

    WireGesture(Sheet sheet, Card source, String stream, CanvasEdits edits) {
        this.sheet = sheet;
        this.source = source;
        this.stream = stream;
        this.edits = edits;
        sheet.overlay().add(line);
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D at = sheet.sceneToLocal(pointer);
        highlight(false);
        target = sheet.diagram()
                .cardAt(at, REACH)
                .filter(card -> card.takesInput() && !card.id().equals(source.id()));
        highlight(true);
        line.getPoints()
                .setAll(Lines.coordinates(Lines.curve(
                        source.output(stream), target.map(Card::input).orElse(at))));
    }

    @Override
    public void finish() {
        cancel();
        target.ifPresent(card -> edits.connect(new Wire.Id(source.id(), stream, card.id())));
    }

    @Override
    public void cancel() {
        highlight(false);
        sheet.overlay().remove(line);
    }

    private void highlight(boolean on) {
        target.flatMap(card -> sheet.card(card.id())).ifPresent(view -> Parts.state(view, "target", on));
    }
}
