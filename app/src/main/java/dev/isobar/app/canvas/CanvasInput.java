package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.layout.CardSize;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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

    /** How near to a wire a click must be, in pixels, when the wire is painted and has no node. */
    private static final double WIRE_REACH = 2;

    private static final int LONG_NUDGE = 4;
    private static final Map<KeyCode, Position> NUDGES = Map.of(
            KeyCode.LEFT, new Position(-CardSize.GRID, 0),
            KeyCode.RIGHT, new Position(CardSize.GRID, 0),
            KeyCode.UP, new Position(0, -CardSize.GRID),
            KeyCode.DOWN, new Position(0, CardSize.GRID));

    private final CanvasView canvas;
    private final Optional<CanvasEdits> edits;
    private boolean spaceDown;

    CanvasInput(CanvasView canvas, Optional<CanvasEdits> edits) {
        this.canvas = canvas;
        this.edits = edits;
    }

    /** The inside of a group is only looked at. */
    private Optional<CanvasEdits> edits() {
        return edits.filter(any -> !canvas.groups().isInside());
    }

    void install() {
        canvas.addEventFilter(MouseEvent.MOUSE_PRESSED, this::press);
        canvas.addEventFilter(MouseEvent.MOUSE_CLICKED, this::click);
        canvas.setOnMouseMoved(this::hover);
        canvas.setOnScroll(this::scroll);
        canvas.setOnZoom(pinch -> canvas.moveTo(
                canvas.viewport().zoomed(pinch.getZoomFactor(), new Point2D(pinch.getX(), pinch.getY()))));
        canvas.setOnKeyPressed(this::key);
        canvas.setOnKeyTyped(this::typed);
        canvas.setOnContextMenuRequested(request -> {
            if (request.isKeyboardTrigger()) {
                canvas.showMenu(new Point2D(request.getScreenX(), request.getScreenY()));
            }
        });
        canvas.setOnKeyReleased(key -> spaceDown &= key.getCode() != KeyCode.SPACE);
        canvas.focusedProperty().subscribe(() -> spaceDown = false);
    }

    /** A painted card or wire gets a node while the pointer is on it, and with that its outline and tooltips. */
    private void hover(MouseEvent event) {
        Optional<Selection> part = canvas.layer().isPainted() ? under(event) : Optional.empty();
        canvas.layer().highlight("pointed-at", part.orElse(Selection.NONE));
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
        Point2D at = canvas.layer().sceneToLocal(pointer);
        canvas.minimap()
                .pressed(canvas, pointer)
                .or(() -> wireFromPort(at))
                .or(() -> pick(event, pointer, at))
                .ifPresent(canvas.gestures()::begin);
    }

    private Optional<Gesture> wireFromPort(Point2D at) {
        return edits().filter(present -> canvas.viewport().showsDetail())
                .flatMap(present -> canvas.diagram()
                        .cardAt(at, PORT_REACH)
                        .flatMap(card -> card.nearestPort(card.ports(), at, PORT_REACH))
                        .map(port -> {
                            Optional<Wire.Id> grabbed = wireInto(port);
                            return new WireGesture(
                                    canvas, grabbed.map(Port::startOf).orElse(port), at, grabbed, present);
                        }));
    }

    /** The wire that a press on an input port picks up: the selected wire, or else the newest. */
    private Optional<Wire.Id> wireInto(Port port) {
        Set<Wire.Id> selected = canvas.picked().get().wires();
        return canvas.diagram()
                .wiresAt(port.card())
                .filter(wire -> port.equals(Port.input(wire.to())))
                .reduce((older, newer) -> selected.contains(older) ? older : newer);
    }

    private Optional<Gesture> pick(MouseEvent event, Point2D pointer, Point2D at) {
        boolean adding = event.isShiftDown() || event.isShortcutDown();
        Selection before = canvas.picked().get();
        Optional<Selection> under = under(event);
        if (under.isEmpty()) {
            canvas.picked().set(adding ? before : Selection.NONE);
            return Optional.of(edits().isPresent() ? new MarqueeGesture(canvas, at) : new PanGesture(canvas, pointer));
        }
        Selection picked = under.get();
        if (adding) {
            canvas.picked().set(before.toggle(picked));
            return Optional.empty();
        }
        if (!picked.isMovable() || !before.contains(picked)) {
            canvas.picked().set(picked);
        }
        if (edits().isEmpty()) {
            return Optional.of(new PanGesture(canvas, pointer));
        }
        return Optional.of(picked.onlyWire()
                .<Gesture>map(
                        wire -> new WireGesture(canvas, fartherEnd(wire, at), at, Optional.of(wire), edits().get()))
                .orElseGet(() -> new MoveGesture(canvas, picked, at, edits().get())));
    }

    private Port fartherEnd(Wire.Id wire, Point2D at) {
        Diagram diagram = canvas.diagram();
        return diagram.card(wire.from()).output(wire.stream()).distance(at)
                        >= diagram.card(wire.to()).input().distance(at)
                ? Port.startOf(wire)
                : Port.input(wire.to());
    }

    private Point2D pointOf(MouseEvent event) {
        return canvas.layer().sceneToLocal(event.getSceneX(), event.getSceneY());
    }

    private Optional<Selection> under(MouseEvent event) {
        return canvas.diagram()
                .cardAt(pointOf(event), 10)
                .map(card -> Selection.of(card.id()))
                .or(() -> Stream.iterate(event.getPickResult().getIntersectedNode(), Objects::nonNull, Node::getParent)
                        .filter(node -> node.getScene() != null)
                        .map(Node::getUserData)
                        .filter(Selection.class::isInstance)
                        .map(Selection.class::cast)
                        .findFirst())
                .or(() -> canvas.layer().isPainted() ? paintedWireAt(pointOf(event)) : Optional.empty());
    }

    private Optional<Selection> paintedWireAt(Point2D at) {
        double reach = WIRE_REACH / canvas.viewport().zoom();
        return canvas.layer().routes().nearest(at, reach).map(Selection::of);
    }

    private void click(MouseEvent event) {
        if (!event.isStillSincePress() || event.getPickResult().getIntersectedNode() instanceof Minimap) {
            return;
        }
        Optional<Selection> under = under(event);
        if (event.getButton() == MouseButton.SECONDARY) {
            if (under.filter(canvas.picked().get()::contains).isEmpty()) {
                canvas.picked().set(under.orElse(Selection.NONE));
            }
            canvas.showMenu(new Point2D(event.getScreenX(), event.getScreenY()));
        } else if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
            under.ifPresentOrElse(
                    picked -> {
                        canvas.picked().set(picked);
                        canvas.open();
                    },
                    () -> edits().ifPresent(present -> present.askToAdd(pointOf(event), Optional.empty())));
        }
    }

    private void typed(KeyEvent event) {
        String text = event.getCharacter();
        if (text.matches("\\p{L}") && !event.isControlDown() && !event.isMetaDown() && !event.isAltDown()) {
            event.consume();
            edits().ifPresent(present -> present.askToAdd(text));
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
        Position nudge = NUDGES.get(event.getCode());
        if (nudge != null && !event.isShortcutDown()) {
            int steps = event.isShiftDown() ? LONG_NUDGE : 1;
            edits().ifPresent(present -> present.moveSelection(steps * nudge.x(), steps * nudge.y()));
        } else if (event.getCode() == KeyCode.SPACE) {
            spaceDown = true;
        } else if (event.getCode() == KeyCode.ESCAPE && canvas.picked().get().size() == 0) {
            canvas.groups().close();
        } else if (event.getCode() == KeyCode.ESCAPE) {
            canvas.picked().set(Selection.NONE);
        } else if (event.getCode() == KeyCode.ENTER) {
            canvas.open();
        } else {
            return;
        }
        event.consume();
    }
}
