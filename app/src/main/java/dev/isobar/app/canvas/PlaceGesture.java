package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.layout.CardSize;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import javafx.geometry.Point2D;

/** Drags a new card in from the palette. A drop outside the canvas adds nothing. */
final class PlaceGesture implements Gesture {
    private final CanvasView canvas;
    private final DiagramCard card;
    private final BiConsumer<Position, Optional<Wire.Id>> onDrop;
    private final DropTarget dropTarget;
    private final CardView ghost;
    private Position position;

    PlaceGesture(CanvasView canvas, DiagramCard card, BiConsumer<Position, Optional<Wire.Id>> onDrop) {
        this.dropTarget = new DropTarget(canvas.layer(), Set.of());
        this.canvas = canvas;
        this.card = card;
        this.onDrop = onDrop;
        this.position = card.position();
        this.ghost = Nodes.styled(new CardView(card, port -> ""), "ghost");
        ghost.zoomTo(canvas.viewport().zoom(), CardView.NO_ROOM);
        ghost.setVisible(false);
        canvas.layer().overlay().add(ghost);
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D at = canvas.layer().sceneToLocal(pointer);
        position = dropTarget.snap(at.subtract(CardSize.WIDTH / 2.0, CardSize.HEIGHT / 2.0));
        dropTarget.highlightWireUnder(card.at(position));
        ghost.show(card.at(position));
        ghost.setVisible(canvas.visibleArea().contains(at));
    }

    @Override
    public void finish() {
        cancel();
        if (ghost.isVisible()) {
            onDrop.accept(position, dropTarget.wire());
        }
    }

    @Override
    public void cancel() {
        dropTarget.clear();
        canvas.layer().overlay().remove(ghost);
    }
}
