package dev.isobar.app.canvas;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** Decides what a press, the wheel or a key means on a canvas. */
final class CanvasInput {
    private static final double PORT_REACH = 16;
    private static final Map<KeyCode, Position> NUDGES = Map.of(
            KeyCode.LEFT, new Position(-Diagram.GRID, 0),
            KeyCode.RIGHT, new Position(Diagram.GRID, 0),
            KeyCode.UP, new Position(0, -Diagram.GRID),
            KeyCode.DOWN, new Position(0, Diagram.GRID));

    private final CanvasView canvas;
    private final Optional<CanvasEdits> edits;
    private boolean spaceDown;

    CanvasInput(CanvasView canvas, Optional<CanvasEdits> edits) {
        this.canvas = canvas;
        this.edits = edits;
    }

    void install() {
        canvas.addEventFilter(MouseEvent.MOUSE_PRESSED, this::press);
        canvas.addEventFilter(MouseEvent.MOUSE_CLICKED, this::click);
        canvas.setOnScroll(this::scroll);
        canvas.setOnZoom(pinch -> canvas.moveTo(
                canvas.viewport().zoomed(pinch.getZoomFactor(), new Point2D(pinch.getX(), pinch.getY()))));
        canvas.setOnKeyPressed(this::key);
        canvas.setOnKeyReleased(key -> spaceDown &= key.getCode() != KeyCode.SPACE);
        canvas.focusedProperty().subscribe(() -> spaceDown = false);
    }

    private void press(MouseEvent event) {
        event.consume();
        // First, since text that was typed elsewhere is applied now, and may rename what is under the pointer.
        canvas.requestFocus();
        Point2D pointer = new Point2D(event.getSceneX(), event.getSceneY());
        if (event.getButton() != MouseButton.PRIMARY || spaceDown) {
            canvas.gestures().begin(new PanGesture(canvas, pointer));
            return;
        }
        Point2D at = canvas.sheet().sceneToLocal(pointer);
        wireFromPort(at).or(() -> pick(event, pointer, at)).ifPresent(canvas.gestures()::begin);
    }

    private Optional<Gesture> wireFromPort(Point2D at) {
        return edits.filter(present -> canvas.viewport().showsDetail())
                .flatMap(present -> canvas.diagram()
                        .cardAt(at, PORT_REACH)
                        .flatMap(card -> card.streams().stream()
                                .filter(stream -> card.output(stream).distance(at) <= PORT_REACH)
                                .findFirst()
                                .map(stream -> new WireGesture(canvas.sheet(), card, stream, present))));
    }

    private Optional<Gesture> pick(MouseEvent event, Point2D pointer, Point2D at) {
        boolean adding = event.isShiftDown() || event.isShortcutDown();
        Selection before = canvas.selection().get();
        Optional<Card> card = canvas.diagram().cardAt(at, 10);
        Optional<Selection> picked = card.map(under -> Selection.of(under.id()))
                .or(() -> wireOf(event).map(Selection::of));
        if (picked.isEmpty()) {
            canvas.selection().set(adding ? before : Selection.NONE);
            return Optional.of(edits.isPresent() ? new MarqueeGesture(canvas, at) : new PanGesture(canvas, pointer));
        }
        if (adding) {
            canvas.selection().set(before.toggle(picked.get()));
            return Optional.empty();
        }
        if (card.isEmpty() || !before.cards().contains(card.get().id())) {
            canvas.selection().set(picked.get());
        }
        return card.map(under ->
                edits.isPresent() ? new MoveGesture(canvas, under, at, edits.get()) : new PanGesture(canvas, pointer));
    }

    private Optional<Wire.Id> wireOf(MouseEvent event) {
        for (Node node = event.getPickResult().getIntersectedNode(); node != null; node = node.getParent()) {
            if (node.getUserData() instanceof Wire.Id id) {
                return Optional.of(id);
            }
        }
        return Optional.empty();
    }

    private void click(MouseEvent event) {
        if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2 && event.isStillSincePress()) {
            canvas.diagram()
                    .cardAt(canvas.sheet().sceneToLocal(event.getSceneX(), event.getSceneY()), 10)
                    .ifPresent(card -> canvas.open(card.id()));
        }
    }

    private void scroll(ScrollEvent event) {
        event.consume();
        Viewport viewport = canvas.viewport();
        canvas.moveTo(
                event.isShortcutDown() || event.isControlDown()
                        ? viewport.zoomed(Math.exp(event.getDeltaY() / 300), new Point2D(event.getX(), event.getY()))
                        : viewport.panned(new Point2D(event.getDeltaX(), event.getDeltaY())));
    }

    private void key(KeyEvent event) {
        Selection selection = canvas.selection().get();
        Position nudge = NUDGES.get(event.getCode());
        if (nudge != null) {
            edits.ifPresent(present -> present.move(selection.cards().stream()
                    .collect(toMap(
                            id -> id, id -> canvas.diagram().card(id).position().plus(nudge.x(), nudge.y())))));
        } else if (event.getCode() == KeyCode.SPACE) {
            spaceDown = true;
        } else if (event.getCode() == KeyCode.ESCAPE) {
            canvas.selection().set(Selection.NONE);
        } else if (event.getCode() == KeyCode.ENTER) {
            selection.onlyCard().ifPresent(canvas::open);
        } else {
            return;
        }
        event.consume();
    }
}
