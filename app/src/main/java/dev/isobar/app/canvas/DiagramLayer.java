package dev.isobar.app.canvas;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.canvas.route.WireRoute;
import dev.isobar.app.canvas.route.WireRoutes;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.Wire;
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
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;

/**
 * The nodes of a diagram, in its own coordinates. A large diagram has nodes only for what is in view, and from afar the
 * {@link Overview} paints it instead. So a node may be made at any time, and all that it shows must be kept here.
 */
final class DiagramLayer extends Group {
    /** Up to this many cards all have nodes, and so all reach a screen reader. */
    private static final int SMALL = 60;

    /** Markers and the names of ports reach beyond their cards. */
    private static final double OVERHANG = 120;

    private final Group papers = new Group();
    private final Group lines = new Group();
    private final Group labels = Nodes.styled(new Group(), "detail");
    private final Group faces = new Group();
    private final Group overlay = new Group();
    private final Overview overview = new Overview();
    private final Map<String, CardView> cards = new HashMap<>();
    private final Map<Wire.Id, WireView> wires = new HashMap<>();
    private final List<NoteView> notes = new ArrayList<>();

    /** What the pointer or a gesture singles out, by pseudo-class. These have nodes at any zoom. */
    private final Map<String, Selection> singledOut = new HashMap<>();

    private Diagram diagram = Diagram.EMPTY;
    private WireRoutes routes = WireRoutes.of(diagram);

    /** The diagram and its routes with a drag applied. */
    private Diagram shown = diagram;

    private WireRoutes shownRoutes = routes;

    private Set<String> carried = Set.of();
    private Selection selection = Selection.NONE;
    private Figures figures = Figures.NONE;
    private Map<String, String> flags = Map.of();
    private Optional<Rectangle2D> inView = Optional.empty();
    private boolean far;

    DiagramLayer() {
        getChildren().addAll(papers, lines, labels, faces, overlay);
        overlay.setMouseTransparent(true);
        setManaged(false);
    }

    Diagram diagram() {
        return diagram;
    }

    WireRoutes routes() {
        return routes;
    }

    /** Where a gesture draws what it is about to do. */
    List<Node> overlay() {
        return overlay.getChildren();
    }

    /** It belongs behind the sheet, and outside its transform. */
    Node overview() {
        return overview;
    }

    /** Those that have nodes. */
    Collection<WireView> wires() {
        return wires.values();
    }

    boolean isPainted() {
        return far && shown.cards().size() > SMALL;
    }

    void show(Diagram next) {
        routes = routes.following(next);
        diagram = next;
        carried = Set.of();
        draw(diagram, routes);
        populate();
        paint();
    }

    /** Shows some cards and notes elsewhere while they are dragged. The diagram stays as it is. */
    void preview(Selection moving, int dx, int dy) {
        Set<String> before = carried;
        carried = moving.cards().size() > SMALL ? Set.of() : moving.cards();
        Diagram moved = diagram.moved(moving, dx, dy);
        draw(moved, routes.around(moving.cards(), moved));
        if (carried.isEmpty() || !carried.equals(before)) {
            populate();
            paint();
        } else {
            cards.forEach((id, card) -> card.show(moved.card(id)));
            moved.links().stream()
                    .filter(this::isCarried)
                    .forEach(link -> requireNonNull(wires.get(link.id())).show(link, shownRoutes.get(link.id())));
        }
    }

    void show(Selection next) {
        selection = next;
        dress();
        paint();
    }

    void show(Figures next) {
        figures = next;
        dress();
        paint();
    }

    void flag(Map<String, String> words) {
        if (!words.equals(flags)) {
            flags = Map.copyOf(words);
            singleOut("flagged", new Selection(flags.keySet(), Set.of(), Set.of()));
            dress();
        }
    }

    /** Until this is called, all is in view. */
    void look(Viewport viewport, double width, double height) {
        Rectangle2D area = viewport.visible(width, height);
        inView = Optional.of(new Rectangle2D(
                area.getMinX() - OVERHANG,
                area.getMinY() - OVERHANG,
                area.getWidth() + 2 * OVERHANG,
                area.getHeight() + 2 * OVERHANG));
        boolean wasPainted = isPainted();
        far = !viewport.showsDetail();
        overview.look(viewport, width, height);
        if (shown.cards().size() > SMALL && !(wasPainted && far)) {
            populate();
        }
        if (wasPainted != isPainted()) {
            paint();
        }
    }

    /** While only the wires move, the cards and labels need not be drawn anew. Any change to them ends this. */
    void cacheText(boolean on) {
        labels.setCache(on);
        faces.setCache(on);
    }

    /** Gives these cards and wires a pseudo-class, and takes it from the others. */
    void singleOut(String state, Selection part) {
        if (!part.equals(singledOut.getOrDefault(state, Selection.NONE))) {
            singledOut.put(state, part);
            populate();
            dress();
        }
    }

    List<DiagramItem> items() {
        return Stream.of(
                        diagram.cards().values().stream()
                                .map(card -> new DiagramItem(Selection.of(card.id()), card.bounds())),
                        diagram.links().stream()
                                .map(link -> new DiagramItem(
                                        Selection.of(link.id()),
                                        routes.get(link.id()).labelBox())),
                        IntStream.range(0, notes.size())
                                .mapToObj(index -> new DiagramItem(
                                        Selection.ofNote(index),
                                        notes.get(index).box())))
                .flatMap(kind -> kind)
                .toList();
    }

    /** Around every card, note, wire and label. */
    Optional<Rectangle2D> extent() {
        return Stream.concat(
                        items().stream().map(DiagramItem::box),
                        diagram.links().stream()
                                .map(link -> routes.get(link.id()).box()))
                .reduce(DiagramLayer::union);
    }

    private void draw(Diagram next, WireRoutes nextRoutes) {
        cacheText(false);
        shown = next;
        shownRoutes = nextRoutes;
        while (notes.size() > shown.notes().size()) {
            papers.getChildren().remove(notes.remove(notes.size() - 1));
        }
        for (int index = 0; index < shown.notes().size(); index++) {
            if (index == notes.size()) {
                notes.add(new NoteView(index));
                papers.getChildren().add(notes.get(index));
            }
            notes.get(index).show(shown.notes().get(index));
            Nodes.state(notes.get(index), "selected", selection.notes().contains(index));
        }
    }

    /** Makes the nodes that are needed, removes the rest, and puts each in its place. */
    private void populate() {
        Selection wanted = Selection.union(List.copyOf(singledOut.values()));
        Set<String> goneCards = new HashSet<>(cards.keySet());
        for (DiagramCard card : shown.cards().values()) {
            if (isSeen(card.bounds())
                    || carried.contains(card.id())
                    || wanted.cards().contains(card.id())) {
                goneCards.remove(card.id());
                cards.computeIfAbsent(card.id(), id -> add(card)).show(card);
            }
        }
        Set<Wire.Id> goneWires = new HashSet<>(wires.keySet());
        for (DiagramWire link : shown.links()) {
            WireRoute route = shownRoutes.get(link.id());
            boolean held = isCarried(link) || wanted.wires().contains(link.id());
            if (held || isSeen(route.box())) {
                goneWires.remove(link.id());
                WireView wire = wires.computeIfAbsent(link.id(), this::add);
                wire.show(link, route);
                // A long wire can pass through the view with its label far away.
                showCaption(wire.caption(), held || isSeen(route.labelBox()));
            }
        }
        Set<Node> gone = Stream.concat(
                        goneCards.stream().map(id -> requireNonNull(cards.remove(id))),
                        goneWires.stream()
                                .map(id -> requireNonNull(wires.remove(id)))
                                .flatMap(wire -> Stream.of(wire.line(), wire.caption())))
                .collect(Collectors.toSet());
        Stream.of(lines, labels, faces).forEach(layer -> layer.getChildren().removeAll(gone));
    }

    private void showCaption(Node caption, boolean seen) {
        if (!seen) {
            labels.getChildren().remove(caption);
        } else if (caption.getParent() == null) {
            labels.getChildren().add(caption);
        }
    }

    private boolean isSeen(Rectangle2D box) {
        return shown.cards().size() <= SMALL
                || inView.isEmpty()
                || (!far && inView.get().intersects(box));
    }

    private boolean isCarried(DiagramWire link) {
        return carried.contains(link.id().from()) || carried.contains(link.id().to());
    }

    private void paint() {
        List<OverviewShape> shapes = new ArrayList<>();
        if (isPainted()) {
            shown.links().stream()
                    .filter(link -> !isCarried(link))
                    .forEach(link ->
                            shapes.add(OverviewShape.OfWire.of(link, shownRoutes.get(link.id()), selection, figures)));
            shown.cards().values().stream()
                    .filter(card -> !carried.contains(card.id()))
                    .forEach(card -> shapes.add(OverviewShape.OfCard.of(card, selection, figures)));
        }
        overview.show(shapes);
    }

    private void dress() {
        cacheText(false);
        cards.forEach(this::dress);
        wires.values().forEach(this::dress);
        IntStream.range(0, notes.size())
                .forEach(index -> Nodes.state(
                        notes.get(index), "selected", selection.notes().contains(index)));
    }

    private void dress(String id, CardView card) {
        Nodes.state(card, "selected", selection.cards().contains(id));
        singledOut.forEach(
                (state, part) -> Nodes.state(card, state, part.cards().contains(id)));
        card.show(Optional.ofNullable(figures.cards().get(id)));
        card.flag(flags.getOrDefault(id, ""));
    }

    private void dress(WireView wire) {
        wire.select(selection.wires().contains(wire.id()));
        singledOut.forEach(
                (state, part) -> Nodes.state(wire.line(), state, part.wires().contains(wire.id())));
        wire.show(Optional.ofNullable(figures.wires().get(wire.id())));
    }

    private CardView add(DiagramCard card) {
        CardView view = new CardView(card, port -> Captions.of(port, diagram));
        dress(card.id(), view);
        faces.getChildren().add(view);
        return view;
    }

    private WireView add(Wire.Id id) {
        WireView view = new WireView(id, () -> Captions.of(Port.startOf(id), diagram));
        dress(view);
        lines.getChildren().add(view.line());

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
