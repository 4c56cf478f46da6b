package dev.isobar.app.shell;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Figures.Activity;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.kordamp.ikonli.javafx.FontIcon;

/** Measures what is on the screen in a window of 1440 by 900. */
class ReadableTest extends ClusterTest {
    private static final double SMALLEST_TEXT = 9.99;
    private static final String RATE = "≈?[\\d.,]+K?/s";
    private static final String HEALTH = "(idle|busy|load) \\d+%|back-pressured|ok|busy|waiting|fault|no errors|error";

    @Test
    void thirtyRunningCardsCanBeReadAndThePanesGiveWay() throws Exception {
        Files.writeString(folder.resolve("thirty.topology.yaml"), thirtyCards());
        open("orders");

        user.shortcut(KeyCode.R);
        user.sees(".status", "Healthy");
        user.eventually(() -> assertReadable(30));
        user.seesNo(".inspector");
        assertThat(User.ask(this::bottomHeight)).isLessThan(40);
        user.sees(".legend", "spout", "rejected records", "busy");
        user.eventually(() -> assertThat(textsOf("orders")).anyMatch(text -> text.startsWith("idle")));
        Screenshots.takeWindow(user, "thirty-cards");

        double wide = User.ask(() -> canvas().zoom().getValue());
        Bounds before = user.boundsOf("orders");
        user.select("orders");
        user.find(".inspector");
        assertThat(user.boundsOf("orders")).isEqualTo(before);
        user.moveTo(new Point2D(2, 2));
        user.eventually(() -> assertThat(canvas().zoom().getValue()).isLessThan(wide));
        user.eventually(() -> assertReadable(30));

        user.shortcut(KeyCode.DIGIT4);
        user.eventually(() -> assertThat(bottomHeight()).isGreaterThan(230));
        user.eventually(() -> assertCardsReadable(30));
        Screenshots.takeWindow(user, "tall-tab");
        user.shortcut(KeyCode.DIGIT1);
        user.eventually(() -> assertThat(bottomHeight()).isEqualTo(168));
    }

    @Test
    void aTallTabCutsNoNameInASmallWindowAndItsHeightIsNotKept() throws Exception {
        Files.writeString(folder.resolve("thirty.topology.yaml"), thirtyCards());
        user = new User(workflows, folder, Optional.of(folder));
        user.card("orders");
        user.robot.interact(() -> canvas().fit());
        user.eventually(() -> assertThat(canvas().zoom().getValue()).isGreaterThan(0.3));

        bottomTab("Results");
        user.eventually(() -> assertThat(bottomHeight()).isGreaterThan(200));
        user.eventually(() -> assertThat(canvas().zoom().getValue()).isGreaterThanOrEqualTo(0.3));
        Screenshots.takeWindow(user, "tall-tab-small");

        user.close();
        user = new User(workflows, folder, Optional.of(folder));
        user.card("orders");
        user.eventually(() -> assertThat(bottomHeight()).isEqualTo(168));
    }

    private double bottomHeight() {
        return user.shown(".bottom-dock")
                .findFirst()
                .orElseThrow()
                .getLayoutBounds()
                .getHeight();
    }

    @Test
    void nameRateAndHealthKeepTheirSizeAsADrawingIsZoomedOut() throws Exception {
        Files.copy(User.SAMPLES.resolve("shop/shop.topology.yaml"), folder.resolve("shop.topology.yaml"));
        open("orders");
        user.seesOnCard("product", "products");
        user.robot.interact(() -> canvas().zoomToActualSize());

        for (int step = 0; step < 6; step++) {
            user.eventually(() -> {
                // Each time, since a check of the drawing that ends late takes the figures away.
                canvas().show(inEveryState(
                        List.copyOf(canvas().diagram().cards().keySet())));
                canvas().flag(Map.of("priced", "Bottleneck"));
                assertCardsReadable(17);
            });
            user.robot.interact(() -> canvas().zoomOut());
        }
    }

    @Test
    void aWatchedTopologyWithNoDrawingCanBeRead() throws Exception {
        watchOnProd("trends");
        user.card("audit");
        user.resizeWindow(1440, 900);

        user.eventually(() -> assertNothingIsCovered());
        user.seesNo(".palette");
        user.seesNo(".inspector");
    }

    @Test
    @Tag("long")
    void theNamesOfACardsPortsDoNotCoverOneAnother() throws Exception {
        Files.copy(User.SAMPLES.resolve("shop/shop.topology.yaml"), folder.resolve("shop.topology.yaml"));
        open("orders");
        user.robot.interact(() -> {
            canvas().zoomToActualSize();
            IntStream.range(0, 4).forEach(step -> canvas().zoomOut());
            canvas().reveal("per-day");
        });
        user.seesOnCard("per-day", "by country · 1d");

        user.select("per-day");

        user.eventually(() -> {
            List<Bounds> names =
                    user.shown(".port-name").map(ReadableTest::onScreen).toList();
            assertThat(names).hasSize(2);
            assertThat(names.get(0).intersects(names.get(1))).isFalse();
        });
    }

    @Test
    @Tag("long")
    void aClickedCardComesOutFromUnderThePanesThatOpenWhileThePointerStays() throws Exception {
        watchOnProd("trends");
        user.card("audit");
        user.resizeWindow(1440, 900);
        user.eventually(() -> assertNothingIsCovered());
        user.seesNo(".inspector");
        String last = User.ask(() -> canvas().diagram().cards().values().stream()
                .max(Comparator.comparingDouble(card -> card.bounds().getMaxX()))
                .orElseThrow()
                .id());
        Bounds before = user.boundsOf(last);

        user.select(last);

        Node inspector = user.find(".right-dock", dock -> dock.getLayoutBounds().getWidth() > 100);
        double edge = User.ask(() -> onScreen(inspector).getMinX());
        assertThat(before.getMaxX()).isGreaterThan(edge);
        user.eventually(() -> assertThat(user.shown(".component:selected .face").map(ReadableTest::onScreen))
                .singleElement()
                .matches(face -> face.getMaxX() <= edge));
    }

    private void open(String card) throws Exception {
        user = new User(workflows, folder, Optional.of(folder));
        user.card(card);
        user.resizeWindow(1440, 900);
    }

    /** A pipeline with a long trunk and four branches, and no positions. */
    private static String thirtyCards() {
        StringBuilder yaml = new StringBuilder("""
                isobar: 1
                components:
                  orders: {type: generator, properties: {rate: 40, fields: [{name: customer, values: 1..50}]}}
                """);
        String trunk = filters(yaml, "orders", "valid not-a-test known-customer in-stock paid priced with-tax");
        yaml.append("  per-customer: {type: count, executors: 2, properties: {key: [customer]},"
                + " inputs: [{from: %s, grouping: fields, fields: [customer]}]}\n".formatted(trunk));
        sink(yaml, filters(yaml, "per-customer", "regulars worth-a-voucher not-yet-sent"), "vouchers");
        sink(yaml, filters(yaml, trunk, "large first-order other-country suspected-of-card-fraud"), "review");
        sink(yaml, filters(yaml, "paid", "to-ship packed labelled handed-over"), "shipments");
        sink(yaml, filters(yaml, "valid", "from-a-campaign clicked attributed within-budget reported"), "campaigns");
        sink(yaml, "not-a-test", "audit-log");
        return yaml.toString();
    }

    private static String filters(StringBuilder yaml, String from, String names) {
        String last = from;
        for (String name : names.split(" ", -1)) {
            yaml.append(
                    "  %s: {type: filter, inputs: [{from: %s, grouping: shuffle}], properties: {condition: customer > 0}}\n"
                            .formatted(name, last));
            last = name;
        }
        return last;
    }

    private static void sink(StringBuilder yaml, String from, String name) {
        yaml.append("  %s: {type: log-sink, inputs: [{from: %s, grouping: shuffle}]}\n".formatted(name, from));
    }

    private static Figures inEveryState(List<String> ids) {
        List<Activity> states = List.of(
                new Activity(Activity.Kind.IDLE, "idle 100%"),
                new Activity(Activity.Kind.BUSY, "busy 100%"),
                new Activity(Activity.Kind.BACK_PRESSURED, "back-pressured"),
                new Activity(Activity.Kind.BLAMED, "keeps crashing"));
        return new Figures(
                IntStream.range(0, ids.size())
                        .boxed()
                        .collect(toMap(
                                ids::get,
                                n -> new Figures.OfCard(
                                        "12,345,678 executed",
                                        "≈9,999/s",
                                        "0.52 ms",
                                        OptionalDouble.of(0.9),
                                        List.of(1.0, 3.0, 2.0),
                                        n % 3 == 0 ? "3 rejected" : "",
                                        Optional.of("It threw").filter(error -> n % 4 == 3),
                                        Optional.of(states.get(n % 4)),
                                        "3 windows · 120 keys · 4.2 KB\nwatermark 12:00:00"))),
                Map.of(),
                false);
    }

    private CanvasView canvas() {
        return (CanvasView) user.shown(".canvas").findFirst().orElseThrow();
    }

    private List<String> textsOf(String id) {
        return user.shown(".component")
                .filter(card -> card.getAccessibleText().startsWith(id + ","))
                .flatMap(User::textsIn)
                .toList();
    }

    private void assertReadable(int cards) {
        assertCardsReadable(cards);
        assertNothingIsCovered();
    }

    private void assertCardsReadable(int cards) {
        assertThat(canvas().isNeedsLayout()).isFalse();
        assertThat(user.shown(".component")).hasSize(cards).allSatisfy(card -> {
            Node face = card.lookup(".face");
            List<String> drawn =
                    texts(face).map(text -> text.getText().replace("\n", "")).toList();
            assertThat(drawn)
                    .contains(((Label) card.lookup(".name")).getText())
                    .anyMatch(text -> text.matches(RATE))
                    .anyMatch(text -> text.matches(HEALTH + "|keeps crashing"))
                    .noneMatch(text -> text.endsWith("…") || text.endsWith("..."));
            assertThat(texts(face)).allMatch(text -> onScreen(face).contains(ink(text)), "on the card");
        });
        List<Text> all = Stream.concat(user.shown(".component"), user.shown(".wire-label"))
                .flatMap(ReadableTest::texts)
                .toList();
        for (Text text : all) {
            double size =
                    text.getFont().getSize() * text.getLocalToSceneTransform().getMyy();
            assertThat(size).as(text.getText()).isGreaterThan(SMALLEST_TEXT);
            assertThat(all.stream().filter(other -> ink(other).intersects(ink(text))))
                    .containsExactly(text);
        }
    }

    private void assertNothingIsCovered() {
        List<Bounds> floating = Stream.of(".status", ".zoom-bar", ".legend", ".minimap")
                .flatMap(user::shown)
                .map(ReadableTest::onScreen)
                .toList();
        assertThat(floating).hasSize(3);
        assertThat(user.shown(".face").map(ReadableTest::onScreen))
                .isNotEmpty()
                .allMatch(onScreen(canvas())::contains, "in view")
                .noneMatch(face -> floating.stream().anyMatch(face::intersects));
    }

    /** The text as it is drawn, which for a label that is too short ends in dots. */
    private static Stream<Text> texts(Node node) {
        if (!node.isVisible() || node instanceof FontIcon) {
            return Stream.empty();
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(ReadableTest::texts)
                : node instanceof Text text && !text.getText().isEmpty() ? Stream.of(text) : Stream.empty();
    }

    /** Without the blank pixel above and below a line. */
    private static Bounds ink(Text text) {
        Bounds box = onScreen(text);
        return new BoundingBox(box.getMinX(), box.getMinY() + 1, box.getWidth(), box.getHeight() - 2);
    }

    private static Bounds onScreen(Node node) {
        return node.localToScene(node.getLayoutBounds());
    }
}
