package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.look.Parts;
import dev.isobar.model.Position;
import java.util.function.Consumer;
import javafx.geometry.Point2D;

/** Carries a new card in from the palette. A drop outside the canvas adds nothing. */
final class PlaceGesture implements Gesture {
    private final CanvasView canvas;
    private final Card card;
    private final Consumer<Position> onDrop;
    private final CardView ghost;
    private Position position;

    PlaceGesture(CanvasView canvas, Card card, Consumer<Position> onDrop) {
        this.canvas = canvas;
        this.card = card;
        this.onDrop = onDrop;
        this.position = card.position();
        this.ghost = Parts.styled(new CardView(card), "ghost");
        ghost.setVisible(false);
        canvas.sheet().overlay().add(ghost);
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D at = canvas.sheet().sceneToLocal(pointer);
        position = Diagram.snap(at.getX() - Card.WIDTH / 2.0, at.getY() - Card.HEIGHT / 2.0);
        ghost.show(card.at(position));
        ghost.setVisible(canvas.visibleArea().contains(at));
    }

    @Override
    public void finish() {
        cancel();
        if (ghost.isVisible()) {
            onDrop.accept(position);
        }
    }

    @Override
    public void cancel() {
        canvas.sheet().overlay().remove(ghost);
    }
}
