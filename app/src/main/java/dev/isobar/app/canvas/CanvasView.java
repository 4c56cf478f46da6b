package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.RecordPath;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.theme.Toolkit;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.layout.AutoLayout;
import dev.isobar.model.layout.CardSize;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Affine;
import javafx.util.Duration;

/** Shows a diagram with its live figures, and turns the pointer and keys into selections and edits. */
public final class CanvasView extends Region {
    private static final double ZOOM_STEP = 1.25;

    private static final Duration FRAME = Duration.millis(Toolkit.drawsInSoftware() ? 100 : 33);

    /** The largest diagram that is cached as a bitmap, as a multiple of the view's area. */
    private static final double LARGEST_CACHE = 3;

    private static final double MARGIN = 10;

    private final DiagramLayer layer = new DiagramLayer();
    private final DotGrid dots = new DotGrid();
    private final Minimap minimap = new Minimap();
    private final Legend legend = new Legend();
    private final PointerWatch pointer = new PointerWatch(this);
    private final Affine transform = new Affine();
    private final ViewportControl control;
    private final GroupView groups;
    /** Among what is shown, which differs from {@link #selection()} where groups are folded. */
    private final ObjectProperty<Selection> picked;

    private final Gestures gestures = new Gestures(this);
    private final Timeline flow = new Timeline(new KeyFrame(FRAME, event -> advanceFlow()));

    private Consumer<String> onOpen = card -> {};
    private Runnable onEdit = () -> {};
    private RecordPath path = RecordPath.NONE;
    private Consumer<Point2D> onMenu = at -> {};

    /** Read-only without {@code edits}. */
    public CanvasView(ObjectProperty<Selection> selection, Optional<CanvasEdits> edits) {
        groups = new GroupView(this, selection);
        picked = groups.picked();
        control = new ViewportControl(this, legend, pointer);
        getStyleClass().add("canvas");

        setFocusTraversable(true);
        setMinSize(0, 0);
        Nodes.state(this, "editable", edits.isPresent());
        layer.getTransforms().add(transform);
        getChildren().addAll(dots, layer.overview(), layer, legend, minimap);
        flow.setCycleCount(Animation.INDEFINITE);
        new CanvasInput(this, edits).install();
        picked.subscribe(selected -> {
            layer.show(selected);
            setAccessibleText("Canvas, with " + Captions.of(selected) + " selected");
        });
        groups.folding().subscribe((before, now) -> {
            if (!path.cards().isEmpty()) {
                show(path);
            }
        });
        control.viewport().subscribe(shown -> applyViewport());
        layoutBoundsProperty().subscribe(bounds -> resized());
    }

    public void show(Diagram diagram) {
        // Such as a reload, which can take away what is being dragged.
        if (!diagram.cards().keySet().containsAll(diagram().cards().keySet())
                || diagram.notes().size() < diagram().notes().size()) {
            gestures.cancel();
        }
        layer.show(diagram);
        if (legend.show(diagram)) {
            placeLegend();
        }
        minimap.show(layer.items());
        control.frameMinimap();
    }

    public void show(Figures figures) {
        layer.show(figures);
        if (legend.setLive(!figures.cards().isEmpty())) {
            placeLegend();
            control.uncover();
        }
        Nodes.state(this, "stale", figures.stale());
        if (!figures.stale() && figures.wires().values().stream().anyMatch(wire -> wire.perSecond() > 0)) {
            flow.play();
        } else {
            flow.stop();
            layer.cacheText(false);
        }
    }

    public void show(RecordPath next) {
        path = next;
        layer.show(path.within(groups.folding().getValue()));
        Nodes.state(this, "following", !path.cards().isEmpty());
    }

    /** Flags each of these cards with a word, such as {@code Bottleneck}, and clears all other flags. */
    public void flag(Map<String, String> words) {
        groups.flag(words);
    }

    public Diagram diagram() {
        return layer.diagram();
    }

    public ObjectProperty<Selection> selection() {
        return groups.selection();
    }

    /** Shows a diagram that has groups. */
    public GroupView groups() {
        return groups;
    }

    /** Called with the id of a card on a double-click or Enter. */
    public void setOnOpen(Consumer<String> listener) {
        onOpen = listener;
    }

    /** Called on a double-click or Enter where a wire or a note is selected. */
    public void setOnEdit(Runnable listener) {
        onEdit = listener;
    }

    /** Called with a point of the screen on a right click or the menu key. */
    public void setOnMenu(Consumer<Point2D> listener) {
        onMenu = listener;
    }

    public ObservableValue<Double> zoom() {
        return control.viewport().map(Viewport::zoom);
    }

    public void zoomIn() {
        zoomBy(ZOOM_STEP);
    }

    public void zoomOut() {
        zoomBy(1 / ZOOM_STEP);
    }

    public void zoomToActualSize() {
        zoomBy(1 / viewport().zoom());
    }

    public void fit() {
        control.fit();
    }

    /** Tells the canvas where things float over it, so that a fitted view leaves no card under them. */
    public void keepClear(List<Bounds> places) {
        control.keepClear(places);
    }

    /** How much height it could give up and still show the whole diagram with whole names. Infinite if it does not show that now. */
    public double spareHeight() {
        return control.spareHeight();
    }

    /** True during a click or a drag, and while a second click may follow. Panes wait for it before they come or go. */
    public ObservableValue<Boolean> clicking() {
        return pointer.clicking();
    }

    private void placeLegend() {
        legend.placeIn(MARGIN, getHeight() - MARGIN, getWidth() - ZoomBar.WIDTH - 2 * MARGIN);
        minimap.relocate(MARGIN, legend.getLayoutY() - minimap.getHeight() - MARGIN / 2);
    }

    public void selectAll() {
        picked.set(Selection.union(layer.items().stream()
                .map(DiagramItem::selection)
                .filter(Selection::isMovable)
                .toList()));
    }

    /** Selects the nearest card, wire or note on one side of the selection, or adds the nearest card or note to it. */
    public void selectNext(Side side, boolean adding) {
        requestFocus();
        List<DiagramItem> items = layer.items().stream()
                .filter(item -> !adding || item.selection().isMovable())
                .toList();
        Neighbours.next(items, picked.get(), side).map(DiagramItem::selection).ifPresent(next -> {
            picked.set(adding ? picked.get().plus(next) : next);
            reveal(groups.folding().getValue().actual(next));
        });
    }

    /** Brings a card into view, if it is not. */
    public void reveal(String id) {
        reveal(Selection.of(id));
    }

    public void reveal(Selection actual) {
        Selection part = groups.folding().getValue().shown(actual);
        layer.items().stream()
                .filter(item -> part.contains(item.selection()))
                .map(DiagramItem::box)
                .reduce(DiagramLayer::union)
                .ifPresent(control::reveal);
    }

    /** The automatic layout that suits the canvas as it is now. */
    public AutoLayout autoLayout() {
        return CardSize.LAYOUT.within(control.fitting().room());
    }

    /** The part of the diagram that is in view. */
    public Rectangle2D visibleArea() {
        return viewport().visible(getWidth(), getHeight());
    }

    /** Starts dragging a new card in from outside the canvas. The mouse button must be down. */
    public void dragIn(DiagramCard card, BiConsumer<Position, Optional<Wire.Id>> onDrop) {
        gestures.begin(new PlaceGesture(this, card, onDrop));
    }

    /** Where a point of the diagram is in the scene. */
    public Point2D inScene(Point2D at) {
        return layer.localToScene(at);
    }

    ObjectProperty<Selection> picked() {
        return picked;
    }

    Minimap minimap() {
        return minimap;
    }

    DiagramLayer layer() {
        return layer;
    }

    Gestures gestures() {
        return gestures;
    }

    Viewport viewport() {
        return control.viewport().getValue();
    }

    void moveTo(Viewport next) {
        control.moveTo(next);
    }

    void open() {
        if (!groups.toggleSelected()) {
            picked.get().onlyCard().ifPresentOrElse(onOpen, onEdit);
        }
    }

    void showMenu(Point2D onScreen) {
        onMenu.accept(onScreen);
    }

    private void zoomBy(double factor) {
        moveTo(viewport().zoomed(factor, new Point2D(getWidth() / 2, getHeight() / 2)));
    }

    private void resized() {
        setClip(new Rectangle(getWidth(), getHeight()));
        placeLegend();
        control.resized();
        applyViewport();
        // CSS has already been applied in this frame, and the layer may have added nodes since.
        layer.applyCss();
    }

    private void applyViewport() {
        Viewport now = viewport();
        Point2D offset = now.offset();
        transform.setToTransform(now.zoom(), 0, Math.rint(offset.getX()), 0, now.zoom(), Math.rint(offset.getY()));
        dots.show(now, getWidth(), getHeight());
        layer.cacheText(false);
        layer.setViewport(now, getWidth(), getHeight());
        control.frameMinimap();
        Nodes.state(this, "unlabelled", !Detail.at(now.zoom()).labelsWires());
        Nodes.state(this, "far", !now.showsDetail());
    }

    private void advanceFlow() {
        if (viewport().showsDetail()
                && Stream.<Node>iterate(this, Objects::nonNull, Node::getParent).allMatch(Node::isVisible)) {
            Rectangle2D area = visibleArea();
            Bounds all = layer.getBoundsInParent();
            layer.cacheText(Toolkit.drawsInSoftware()
                    && all.getWidth() * all.getHeight() < LARGEST_CACHE * getWidth() * getHeight());
            Bounds inView = new BoundingBox(area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight());
            layer.wires().stream()
                    .filter(wire ->
                            wire.isFlowing() && wire.line().getBoundsInParent().intersects(inView))
                    .forEach(wire -> wire.advance(FRAME.toSeconds()));
        }
    }
}
