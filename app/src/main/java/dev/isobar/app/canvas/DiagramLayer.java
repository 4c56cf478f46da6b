package dev.isobar.app.canvas;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.RecordPath;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.canvas.route.WireRoute;
import dev.isobar.app.canvas.route.WireRoutes;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.Wire;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.layout.CardSize;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;

/**
 * The nodes of a diagram, in diagram coordinates. A large diagram has nodes only for what is in view, and when zoomed
 * out is painted by the {@link Overview} instead. Nodes therefore come and go, and this class holds all their state.
 */
final class DiagramLayer extends Group {
    /** In a diagram of up to this many cards, every card has a node, so that a screen reader finds them all. */
    private static final int SMALL_DIAGRAM = 60;

    /** Markers and the names of ports reach beyond their cards. */
    private static final double OVERHANG = 120;

    /** How far a card spreads on each side at most, and how much it then leaves between itself and the next. */
    private static final double MOST_SPREAD = 36;

    private static final double LEFT_BETWEEN = 20;

    private final GroupFrames frames = new GroupFrames();
    private final Group noteGroup = new Group();
    private final Group lineGroup = new Group();
    private final Group labelGroup = Nodes.styled(new Group(), "detail");
    private final Group cardGroup = new Group();
    private final Group overlay = new Group();
    private final Overview overview = new Overview();
    private final Map<String, CardView> cards = new HashMap<>();
    private final Map<Wire.Id, WireView> wires = new HashMap<>();
    private final List<NoteView> notes = new ArrayList<>();

    /** The highlighted cards and wires, by pseudo-class. They have nodes at any zoom. */
    private final Map<String, Selection> highlighted = new HashMap<>();

    private Diagram diagram = Diagram.EMPTY;
    private WireRoutes routes = WireRoutes.of(diagram);

    /** The diagram and its routes with a drag applied. */
    private Diagram shown = diagram;

    private WireRoutes shownRoutes = routes;

    private Set<String> dragged = Set.of();
    private Set<String> folded = Set.of();
    private Selection selection = Selection.NONE;
    private Figures figures = Figures.NONE;
    private Map<String, String> flags = Map.of();
    private RecordPath path = RecordPath.NONE;
    private Optional<Rectangle2D> inView = Optional.empty();
    private double zoom = 1;
    private boolean zoomedOut;

    DiagramLayer() {
        getChildren().addAll(frames, noteGroup, lineGroup, labelGroup, cardGroup, overlay);
        overlay.setMouseTransparent(true);
        setManaged(false);
    }

    Diagram diagram() {
        return diagram;
    }

    WireRoutes routes() {
        return routes;
    }

    /** The nodes on top of the diagram, where a gesture draws its feedback. */
    List<Node> overlay() {
        return overlay.getChildren();
    }

    /** The caller places the overview behind this layer, outside the layer's transform. */
    Node overview() {
        return overview;
    }

    /** The wires that have nodes at present. */
    Collection<WireView> wires() {
        return wires.values();
    }

    boolean isPainted() {
        return zoomedOut && shown.cards().size() > SMALL_DIAGRAM;
    }

    void show(Diagram next) {
        routes = routes.updatedFor(next);
        diagram = next;
        dragged = Set.of();
        draw(diagram, routes);
        syncNodes();
        paintOverview();
    }

    /** Frames the unfolded groups of the diagram that is shown, and marks the cards of the folded ones. */
    void showGroups(Folding folding) {
        frames.show(folding.framedGroups(), diagram);
        folded = folding.foldedGroups().stream().map(GroupOutline::id).collect(Collectors.toSet());
        cards.forEach(this::updateState);
    }

    /** Shows some cards and notes elsewhere while they are dragged. The diagram stays as it is. */
    void preview(Selection moving, int dx, int dy) {
        Set<String> before = dragged;
        dragged = moving.cards().size() > SMALL_DIAGRAM ? Set.of() : moving.cards();
        Diagram moved = diagram.moved(moving, dx, dy);
        draw(moved, routes.rerouted(moving.cards(), moved));
        if (dragged.isEmpty() || !dragged.equals(before)) {
            syncNodes();
            paintOverview();
        } else {
            cards.forEach((id, card) -> card.show(moved.card(id)));
            moved.links().stream()
                    .filter(this::isDragged)
                    .forEach(wire -> requireNonNull(wires.get(wire.id())).show(wire, shownRoutes.get(wire.id())));
        }
    }

    void show(Selection next) {
        selection = next;
        updateState();
        paintOverview();
    }

    void show(Figures next) {
        figures = next;
        updateState();
        paintOverview();
    }

    void show(RecordPath next) {
        path = next;
        highlight("followed", new Selection(path.cards().keySet(), path.wires(), Set.of()));
        updateState();
    }

    void flag(Map<String, String> words) {
        if (!words.equals(flags)) {
            flags = Map.copyOf(words);
            highlight("flagged", new Selection(flags.keySet(), Set.of(), Set.of()));
            updateState();
        }
    }

    /** Until the first call, the whole diagram counts as in view. */
    void setViewport(Viewport viewport, double width, double height) {
        Rectangle2D area = viewport.visible(width, height);
        inView = Optional.of(new Rectangle2D(
                area.getMinX() - OVERHANG,
                area.getMinY() - OVERHANG,
                area.getWidth() + 2 * OVERHANG,
                area.getHeight() + 2 * OVERHANG));
        boolean wasPainted = isPainted();
        boolean hadFigures = OverviewShape.OfCard.showsFigures(zoom);
        boolean zoomed = zoom != viewport.zoom();
        zoom = viewport.zoom();
        zoomedOut = !viewport.showsDetail();
        overview.setViewport(viewport, width, height);
        if (shown.cards().size() > SMALL_DIAGRAM && !(wasPainted && zoomedOut)) {
            syncNodes();
        }
        if (zoomed) {
            frames.zoomTo(zoom);
            cards.forEach((id, card) -> card.zoomTo(zoom, roomAround(shown.card(id))));
            wires.values().forEach(wire -> wire.zoomTo(zoom));
        }
        if (wasPainted != isPainted() || hadFigures != OverviewShape.OfCard.showsFigures(zoom)) {
            paintOverview();
        }
    }

    /** How far a card can spread on each side, if all others do the same. Painted cards do not spread. */
    private Dimension2D roomAround(DiagramCard card) {
        if (!zoomedOut || isPainted()) {
            return CardView.NO_ROOM;
        }
        double across = MOST_SPREAD;
        double down = MOST_SPREAD;
        for (DiagramCard other : shown.cards().values()) {
            double dx = Math.abs((double) other.position().x() - card.position().x()) - CardSize.WIDTH - LEFT_BETWEEN;
            double dy = Math.abs((double) other.position().y() - card.position().y()) - CardSize.HEIGHT - LEFT_BETWEEN;
            if (!other.id().equals(card.id()) && Math.max(dx, dy) < 2 * MOST_SPREAD) {
                across = dx >= dy ? Math.min(across, dx / 2) : across;
                down = dx < dy ? Math.min(down, dy / 2) : down;
            }
        }
        return new Dimension2D(Math.max(0, across), Math.max(0, down));
    }

    /** Caches cards and labels as bitmaps while the wires animate. Any change to them turns the cache off. */
    void cacheText(boolean on) {
        labelGroup.setCache(on);
        cardGroup.setCache(on);
    }

    /** Gives these cards and wires a pseudo-class, and takes it from the others. */
    void highlight(String state, Selection part) {
        if (!part.equals(highlighted.getOrDefault(state, Selection.NONE))) {
            highlighted.put(state, part);
            syncNodes();
            updateState();
        }
    }

    List<DiagramItem> items() {
        List<DiagramItem> items = new ArrayList<>();
        for (DiagramCard card : diagram.cards().values()) {
            items.add(new DiagramItem(Selection.of(card.id()), card.bounds()));
        }
        for (DiagramWire wire : diagram.links()) {
            items.add(new DiagramItem(
                    Selection.of(wire.id()), routes.get(wire.id()).labelBox()));
        }
        for (int index = 0; index < notes.size(); index++) {
            items.add(new DiagramItem(Selection.ofNote(index), notes.get(index).box()));
        }
        return items;
    }

    /** The bounds of all cards, notes, wires, labels and frames. */
    Optional<Rectangle2D> extent() {
        return Stream.of(
                        frames.boxes(),
                        items().stream().map(DiagramItem::box),
                        diagram.links().stream()
                                .map(wire -> routes.get(wire.id()).box()))
                .flatMap(boxes -> boxes)
                .reduce(DiagramLayer::union);
    }

    private void draw(Diagram next, WireRoutes nextRoutes) {
        cacheText(false);
        shown = next;
        shownRoutes = nextRoutes;
        frames.follow(next);
        while (notes.size() > shown.notes().size()) {
            noteGroup.getChildren().remove(notes.remove(notes.size() - 1));
        }
        for (int index = 0; index < shown.notes().size(); index++) {
            if (index == notes.size()) {
                notes.add(new NoteView(index));
                noteGroup.getChildren().add(notes.get(index));
            }
            notes.get(index).show(shown.notes().get(index));
            Nodes.state(notes.get(index), "selected", selection.notes().contains(index));
        }
    }

    /** Makes the nodes that are needed, removes the rest, and puts each in its place. */
    private void syncNodes() {
        Selection wanted = Selection.union(List.copyOf(highlighted.values()));
        Set<String> goneCards = new HashSet<>(cards.keySet());
        for (DiagramCard card : shown.cards().values()) {
            if (needsNode(card.bounds())
                    || dragged.contains(card.id())
                    || wanted.cards().contains(card.id())) {
                goneCards.remove(card.id());
                CardView view = cards.computeIfAbsent(card.id(), id -> add(card));
                view.show(card);
                view.zoomTo(zoom, roomAround(card));
            }
        }
        Set<Wire.Id> goneWires = new HashSet<>(wires.keySet());
        for (DiagramWire wire : shown.links()) {
            WireRoute route = shownRoutes.get(wire.id());
            boolean pinned = isDragged(wire) || wanted.wires().contains(wire.id());
            if (pinned || needsNode(route.box())) {
                goneWires.remove(wire.id());
                WireView view = wires.computeIfAbsent(wire.id(), this::add);
                view.show(wire, route);
                // A long wire can pass through the view with its label far away.
                showCaption(view.caption(), pinned || needsNode(route.labelBox()));
            }
        }
        Set<Node> gone = Stream.concat(
                        goneCards.stream().map(id -> requireNonNull(cards.remove(id))),
                        goneWires.stream()
                                .map(id -> requireNonNull(wires.remove(id)))
                                .flatMap(wire -> Stream.of(wire.line(), wire.caption())))
                .collect(Collectors.toSet());
        Stream.of(lineGroup, labelGroup, cardGroup)
                .forEach(group -> group.getChildren().removeAll(gone));
    }

    private void showCaption(Node caption, boolean visible) {
        if (!visible) {
            labelGroup.getChildren().remove(caption);
        } else if (caption.getParent() == null) {
            labelGroup.getChildren().add(caption);
        }
    }

    private boolean needsNode(Rectangle2D box) {
        return shown.cards().size() <= SMALL_DIAGRAM
                || inView.isEmpty()
                || (!zoomedOut && inView.get().intersects(box));
    }

    private boolean isDragged(DiagramWire wire) {
        return dragged.contains(wire.id().from()) || dragged.contains(wire.id().to());
    }

    private void paintOverview() {
        List<OverviewShape> shapes = new ArrayList<>();
        if (isPainted()) {
            shown.links().stream()
                    .filter(wire -> !isDragged(wire))
                    .forEach(wire ->
                            shapes.add(OverviewShape.OfWire.of(wire, shownRoutes.get(wire.id()), selection, figures)));
            shown.cards().values().stream()
                    .filter(card -> !dragged.contains(card.id()))
                    .forEach(card -> shapes.add(OverviewShape.OfCard.of(card, selection, figures, zoom)));
        }
        overview.show(shapes);
    }

    private void updateState() {
        cacheText(false);
        cards.forEach(this::updateState);
        wires.values().forEach(this::updateState);
        IntStream.range(0, notes.size())
                .forEach(index -> Nodes.state(
                        notes.get(index), "selected", selection.notes().contains(index)));
    }

    private void updateState(String id, CardView card) {
        Nodes.state(card, "selected", selection.cards().contains(id));
        Nodes.state(card, "folded", folded.contains(id));
        highlighted.forEach(
                (state, part) -> Nodes.state(card, state, part.cards().contains(id)));
        card.show(Optional.ofNullable(figures.cards().get(id)));
        card.flag(flags.getOrDefault(id, ""));
        card.cover(Optional.ofNullable(path.cards().get(id)));
    }

    private void updateState(WireView wire) {
        wire.select(selection.wires().contains(wire.id()));
        highlighted.forEach(
                (state, part) -> Nodes.state(wire.line(), state, part.wires().contains(wire.id())));
        wire.show(Optional.ofNullable(figures.wires().get(wire.id())));
    }

    private CardView add(DiagramCard card) {
        CardView view = new CardView(card, port -> Captions.of(port, diagram));
        updateState(card.id(), view);
        cardGroup.getChildren().add(view);
        return view;
    }

    private WireView add(Wire.Id id) {
        WireView view = new WireView(id, () -> Captions.of(Port.startOf(id), diagram));
        view.zoomTo(zoom);
        updateState(view);
        lineGroup.getChildren().add(view.line());

        return view;
    }

    static Rectangle2D union(Rectangle2D one, Rectangle2D other) {
        double left = Math.min(one.getMinX(), other.getMinX());
        double top = Math.min(one.getMinY(), other.getMinY());
        return new Rectangle2D(
                left,
                top,
                Math.max(one.getMaxX(), other.getMaxX()) - left,
                Math.max(one.getMaxY(), other.getMaxY()) - top);
    }
}
