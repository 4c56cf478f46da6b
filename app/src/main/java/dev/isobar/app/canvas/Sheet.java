package dev.isobar.app.canvas;

import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Link;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.canvas.route.Router;
import dev.isobar.app.look.Parts;
import dev.isobar.model.Wire;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;

/** The nodes of a diagram, in its own coordinates. A change touches only the nodes that it is about. */
final class Sheet extends Group {
    private final Group papers = new Group();
    private final Group lines = new Group();
    private final Group labels = Parts.styled(new Group(), "detail");
    private final Group faces = new Group();
    private final Group overlay = new Group();
    private final Map<String, CardView> cards = new HashMap<>();
    private final Map<Wire.Id, WireView> wires = new HashMap<>();
    private final List<NoteView> notes = new ArrayList<>();
    private Diagram diagram = Diagram.EMPTY;

    Sheet() {
        getChildren().addAll(papers, lines, labels, faces, overlay);
        overlay.setMouseTransparent(true);
        setManaged(false);
    }

    Diagram diagram() {
        return diagram;
    }

    /** Where a gesture draws what it is about to do. */
    List<Node> overlay() {
        return overlay.getChildren();
    }

    Optional<CardView> card(String id) {
        return Optional.ofNullable(cards.get(id));
    }

    Collection<WireView> wires() {
        return wires.values();
    }

    void show(Diagram next) {
        diagram = next;
        Set<Node> gone = new HashSet<>();
        Set<Wire.Id> links = next.links().stream().map(Link::id).collect(toSet());
        cards.entrySet().removeIf(card -> !next.cards().containsKey(card.getKey()) && gone.add(card.getValue()));
        wires.entrySet()
                .removeIf(wire -> !links.contains(wire.getKey())
                        && gone.addAll(
                                List.of(wire.getValue().line(), wire.getValue().caption())));
        while (notes.size() > next.notes().size()) {
            gone.add(notes.remove(notes.size() - 1));
        }
        Stream.of(papers, lines, labels, faces)
                .forEach(layer -> layer.getChildren().removeAll(gone));
        draw(next, id -> true);
    }

    /** Shows some cards and notes elsewhere while they are dragged. The diagram stays as it is. */
    void preview(Selection moving, int dx, int dy) {
        draw(diagram.moved(moving, dx, dy), moving.cards()::contains);
    }

    void show(Selection selection) {
        cards.forEach(
                (id, card) -> Parts.state(card, "selected", selection.cards().contains(id)));
        wires.forEach((id, wire) -> wire.select(selection.wires().contains(id)));
        IntStream.range(0, notes.size())
                .forEach(index -> Parts.state(
                        notes.get(index), "selected", selection.notes().contains(index)));
    }

    void show(Figures figures) {
        cards.forEach(
                (id, card) -> card.show(Optional.ofNullable(figures.cards().get(id))));
        wires.forEach(
                (id, wire) -> wire.show(Optional.ofNullable(figures.wires().get(id))));
    }

    List<Item> items() {
        return Stream.of(
                        diagram.cards().values().stream().map(card -> new Item(Selection.of(card.id()), card.bounds())),
                        wires.entrySet().stream()
                                .map(wire -> new Item(
                                        Selection.of(wire.getKey()),
                                        wire.getValue().route().labelBox())),
                        IntStream.range(0, notes.size())
                                .mapToObj(index -> new Item(
                                        Selection.ofNote(index),
                                        notes.get(index).box())))
                .flatMap(kind -> kind)
                .toList();
    }

    /** Around every card, note, wire and label. */
    Optional<Rectangle2D> extent() {
        return Stream.concat(
                        items().stream().map(Item::box),
                        wires.values().stream()
                                .flatMap(wire -> wire.route().points().stream())
                                .map(point -> new Rectangle2D(point.getX(), point.getY(), 0, 0)))
                .reduce(Sheet::union);
    }

    private void draw(Diagram shown, Predicate<String> changed) {
        for (Card card : shown.cards().values()) {
            if (changed.test(card.id())) {
                cards.computeIfAbsent(card.id(), id -> add(card)).show(card);
            }
        }
        for (int index = 0; index < shown.notes().size(); index++) {
            if (index == notes.size()) {
                notes.add(new NoteView(index));
                papers.getChildren().add(notes.get(index));
            }
            notes.get(index).show(shown.notes().get(index));
        }
        Router router = new Router(shown);
        for (Link link : shown.links()) {
            if (changed.test(link.id().from()) || changed.test(link.id().to())) {
                wires.computeIfAbsent(link.id(), this::add).show(link, router.route(link.id()));
            }
        }
    }

    private CardView add(Card card) {
        CardView view = new CardView(card, port -> Captions.of(port, diagram));
        faces.getChildren().add(view);
        return view;
    }

    private WireView add(Wire.Id id) {
        WireView view = new WireView(id, () -> Captions.of(Port.startOf(id), diagram));
        lines.getChildren().add(view.line());
        labels.getChildren().add(view.caption());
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
