package dev.isobar.app.canvas.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.layout.AutoLayout;
import dev.isobar.model.layout.CardSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouterTest {
    @Test
    void aWireToTheNextCardIsStraight() {
        Diagram row = diagram(Map.of("a", new Position(0, 0), "b", new Position(320, 0)), List.of("a b"));

        assertThat(routes(row).get(0).points())
                .allMatch(point -> point.getY() == row.card("a").input().getY());
    }

    @Test
    void wiresThatRunBackOrSkipACardGoRoundTheCards() {
        Diagram row = diagram(
                Map.of("a", new Position(0, 0), "b", new Position(320, 0), "c", new Position(640, 0)),
                List.of("a b", "b c", "a c", "c a", "b a", "b b"));

        assertLabelsAreClear(row);
        for (WireRoute route : routes(row)) {
            assertThat(IntStream.range(2, 99).mapToObj(percent -> WireShapes.along(route.points(), percent / 100.0)))
                    .noneMatch(point -> row.cardAt(point, 0).isPresent());
        }
    }

    @Test
    void labelsCrossNeitherCardsNorEachOtherInAutomaticLayouts() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            List<String> ids = IntStream.range(0, 10).mapToObj(n -> "n" + n).toList();
            List<AutoLayout.Edge> edges = IntStream.range(0, 12)
                    .map(n -> 1 + n % 9)
                    .mapToObj(to -> new AutoLayout.Edge("n" + random.nextInt(to), "n" + to))
                    .distinct()
                    .toList();

            assertLabelsAreClear(diagram(
                    CardSize.LAYOUT.arrange(ids, edges),
                    edges.stream().map(edge -> edge.from() + " " + edge.to()).toList()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"chain", "fan-out", "fan-in", "tree", "separate chains"})
    void noWireOfAWrappedLayoutCrossesACard(String shape) {
        List<String> ids = IntStream.range(0, 30).mapToObj(n -> "n" + n).toList();
        List<AutoLayout.Edge> edges = IntStream.range(1, 30)
                .filter(n -> !shape.equals("separate chains") || n % 3 != 0)
                .mapToObj(n -> switch (shape) {
                    case "fan-out" -> new AutoLayout.Edge("n0", "n" + n);
                    case "fan-in" -> new AutoLayout.Edge("n" + n, "n0");
                    case "tree" -> new AutoLayout.Edge("n" + (n - 1) / 2, "n" + n);
                    default -> new AutoLayout.Edge("n" + (n - 1), "n" + n);
                })
                .toList();
        Diagram wrapped = diagram(
                CardSize.LAYOUT.arrange(ids, edges),
                edges.stream().map(edge -> edge.from() + " " + edge.to()).toList());

        assertThat(wrapped.cards().values())
                .as("within 1200 by 620 at 40%")
                .allMatch(card ->
                        card.bounds().getMaxX() < 1200 / 0.4 && card.bounds().getMaxY() < 620 / 0.4);
        assertThat(routes(wrapped))
                .filteredOn(route -> route.length() > 2 * WireRoute.LABEL_WIDTH)
                .allMatch(route -> route.distanceTo(route.label()) < 1, "label on its wire");
        for (WireRoute route : routes(wrapped)) {
            assertThat(IntStream.range(1, (int) route.length() / 10).mapToObj(step -> route.at(step * 10.0)))
                    .noneMatch(point -> wrapped.cardAt(point, 0).isPresent());
        }
    }

    @Test
    void aSplicedCardMovesOnlyWhatIsInItsWay() {
        Diagram rows = diagram(
                Map.of(
                        "a", new Position(0, 0),
                        "b", new Position(320, 0),
                        "branch", new Position(640, 200),
                        "unwired", new Position(640, 0),
                        "far", new Position(1600, 200),
                        "wrapped", new Position(320, 400),
                        "other", new Position(640, 400)),
                List.of("a b", "b branch", "branch far", "far wrapped", "wrapped other"));

        assertThat(rows.roomFor("new", new Position(200, 0), new Wire.Id("a", "default", "b")))
                .isEqualTo(Map.of(
                        "new", new Position(320, 0),
                        "b", new Position(640, 0),
                        "branch", new Position(960, 200),
                        "unwired", new Position(960, 0)));
    }

    private static void assertLabelsAreClear(Diagram diagram) {
        List<Rectangle2D> taken = new ArrayList<>(
                diagram.cards().values().stream().map(DiagramCard::bounds).toList());
        List<WireRoute> labelled =
                routes(diagram).stream().filter(route -> !route.crowded()).toList();
        assertThat(labelled).hasSizeGreaterThanOrEqualTo(diagram.links().size() - 1);
        for (WireRoute route : labelled) {
            assertThat(taken).noneMatch(route.labelBox()::intersects);
            taken.add(route.labelBox());
            assertThat(route.distanceTo(route.label())).isLessThan(1);
        }
    }

    private static List<WireRoute> routes(Diagram diagram) {
        WireRoutes routes = WireRoutes.of(diagram);
        return diagram.links().stream().map(wire -> routes.get(wire.id())).toList();
    }

    private static Diagram diagram(Map<String, Position> positions, List<String> wires) {
        return Diagram.of(
                positions.entrySet().stream()
                        .map(at -> new DiagramCard(
                                at.getKey(),
                                at.getValue(),
                                ComponentType.Role.STEP,
                                "",
                                "",
                                1,
                                "",
                                "",
                                List.of("default"),
                                Optional.empty(),
                                Optional.empty()))
                        .toList(),
                wires.stream()
                        .map(wire -> wire.split(" ", 2))
                        .map(ends ->
                                new DiagramWire(new Wire.Id(ends[0], "default", ends[1]), "shuffle", Optional.empty()))
                        .toList());
    }
}
