package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.DiagramCard;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;

/** Decides which part of the diagram a canvas shows, as panes come and go and things float over it. */
final class ViewportControl {
    /** Further out, the cards of an automatic layout have no room for their whole names. */
    private static final double READABLE_ZOOM = 0.3;

    private final CanvasView canvas;
    private final Legend legend;
    private final PointerWatch pointer;
    private final ObjectProperty<Viewport> viewport = new SimpleObjectProperty<>(Viewport.HOME);

    /** Until the user pans or zooms, the whole diagram stays in view as the canvas is resized. */
    private boolean fitted = true;

    /** Whether the last fit had whole names. A pane that opens then takes away some cards, and not those names. */
    private boolean wasReadable;

    /** Whether the view waits for the pointer to leave before it follows a change of the room. */
    private boolean refitIsDue;

    private List<Bounds> floating = List.of();
    private boolean resizedSinceFloating;
    private Dimension2D followedSize = new Dimension2D(0, 0);

    ViewportControl(CanvasView canvas, Legend legend, PointerWatch pointer) {
        this.canvas = canvas;
        this.legend = legend;
        this.pointer = pointer;
        Stream.of(pointer.staying(), pointer.clicking())
                .forEach(state -> state.subscribe((before, now) -> {
                    if (refitIsDue) {
                        refit();
                    }
                }));
    }

    ObservableValue<Viewport> viewport() {
        return viewport;
    }

    void fit() {
        Viewport whole = whole();
        wasReadable = canvas.layer().extent().isPresent() && whole.zoom() >= READABLE_ZOOM;
        showFitted(whole);
    }

    void moveTo(Viewport next) {
        fitted = false;
        refitIsDue = false;
        viewport.set(next);
    }

    void resized() {
        resizedSinceFloating = true;
        refit();
    }

    void keepClear(List<Bounds> places) {
        boolean changed = !places.equals(floating);
        // From afar, the room that a note leaves can decide whether names are whole.
        boolean roomIsBack =
                places.size() < floating.size() && fitted && !viewport.get().showsDetail();
        floating = places;
        if (resizedSinceFloating || roomIsBack) {
            resizedSinceFloating = false;
            refit();
        } else if (changed) {
            uncover();
        }
    }

    void uncover() {
        if (fitted && fitting().covers(viewport.get(), boxes())) {
            refit();
        }
    }

    void reveal(Rectangle2D box) {
        if (canvas.visibleArea().contains(box) && !fitting().covers(viewport.get(), List.of(box))) {
            return;
        }
        if (fitted && whole().showsDetail()) {
            fit();
        } else {
            moveTo(viewport.get().centredOn(box, canvas.getWidth(), canvas.getHeight()));
        }
    }

    void frameMinimap() {
        canvas.minimap().frame(canvas.visibleArea(), !(fitted && refitIsDue));
    }

    double spareHeight() {
        return canvas.layer()
                .extent()
                .filter(box -> fitted && wasReadable)
                .map(box -> fitting().room().height() - Math.ceil(READABLE_ZOOM * box.getHeight()))
                .orElse(Double.POSITIVE_INFINITY);
    }

    Fitting fitting() {
        Stream<Bounds> own = Stream.of(legend).filter(Node::isVisible).map(Node::getBoundsInParent);
        return new Fitting(
                canvas.getWidth(),
                canvas.getHeight(),
                Stream.concat(floating.stream(), own).toList());
    }

    private Viewport whole() {
        return canvas.layer().extent().map(box -> fitting().of(box, boxes())).orElse(Viewport.HOME);
    }

    private List<Rectangle2D> boxes() {
        return canvas.layer().items().stream().map(DiagramItem::box).toList();
    }

    private Optional<Rectangle2D> selectedCard() {
        return canvas.picked()
                .get()
                .onlyCard()
                .map(canvas.diagram().cards()::get)
                .map(DiagramCard::bounds);
    }

    private void showFitted(Viewport view) {
        refitIsDue = false;
        fitted = true;
        viewport.set(view);
        frameMinimap();
    }

    private void refit() {
        refitIsDue = pointer.staying().getValue();
        if (refitIsDue && pointer.clicking().getValue()) {
            return;
        }
        if (!fitted || refitIsDue) {
            keepSelectionInView();
        } else if (wasReadable && whole().zoom() < READABLE_ZOOM) {
            canvas.layer()
                    .extent()
                    .ifPresent(box -> showFitted(
                            fitting().partOf(box, READABLE_ZOOM, selectedCard().orElse(box))));
        } else {
            fit();
        }
        followedSize = new Dimension2D(canvas.getWidth(), canvas.getHeight());
    }

    /** Brings back a card that a pane has just covered, by the shortest way. */
    private void keepSelectionInView() {
        selectedCard().ifPresent(card -> {
            Viewport now = viewport.get();
            Point2D corner = new Point2D(card.getMaxX(), card.getMaxY())
                    .multiply(now.zoom())
                    .add(now.offset());
            double height = canvas.getHeight();
            viewport.set(now.panned(new Point2D(
                    wayBack(corner.getX(), followedSize.getWidth(), canvas.getWidth(), 0),
                    wayBack(corner.getY(), followedSize.getHeight(), height, height - legend.getLayoutY()))));
        });
    }

    /** How far to pan along one axis for an edge that was in view before the canvas shrank. */
    private static double wayBack(double edge, double before, double now, double covered) {
        return now < before && edge > now - covered && edge <= before ? now - covered - edge - Viewport.MARGIN : 0;
    }
}
