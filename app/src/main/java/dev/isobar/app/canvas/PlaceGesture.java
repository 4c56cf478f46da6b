package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.look.Parts;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import javafx.geometry.Point2D;

/** Carries a new card in from the palette. A drop outside the canvas adds nothing. */
final class PlaceGesture implements Gesture {
    private final CanvasView canvas;
    private final Card card;
    private final BiConsumer<Position, Optional<Wire.Id>> onDrop;
    private final Landing landing;
    private final CardView ghost;
    private Position position;

    PlaceGesture(CanvasView canvas, Card card, BiConsumer<Position, Optional<Wire.Id>> onDrop) {
        this.landing = new Landing(canvas.sheet(), Set.of());
        this.canvas = canvas;
        this.card = card;
        this.onDrop = onDrop;
        this.position = card.position();
        this.ghost = Parts.styled(new CardView(card, port -> ""), "ghost");
        ghost.setVisible(false);
        canvas.sheet().overlay().add(ghost);
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D at = canvas.sheet().sceneToLocal(pointer);
        position = landing.snap(at.subtract(Card.WIDTH / 2.0, Card.HEIGHT / 2.0));
        landing.aim(card.at(position));
        ghost.show(card.at(position));
        ghost.setVisible(canvas.visibleArea().contains(at));
    }

    @Override
    public void finish() {
        cancel();
        if (ghost.isVisible()) {
            onDrop.accept(position, landing.wire());
        }
    }

    @Override
    public void cancel() {
        landing.clear();
        canvas.sheet().overlay().remove(ghost);
    }
}
