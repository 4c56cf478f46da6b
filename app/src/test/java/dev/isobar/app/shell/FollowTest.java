package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;

class FollowTest extends WindowTest {
    private static final String DRAWING = """
            isobar: 1
            components:
              orders:
                type: file-source
                properties:
                  path: orders.csv
                  fields: [{name: shop, type: string}, {name: items, type: string}, {name: cents, type: long}, {name: people, type: long}]
              paid: {type: filter, inputs: [{from: orders}], properties: {condition: 'cents > 0'}}
              each:
                type: compute
                inputs: [{from: paid}]
                properties: {fields: [{name: share, type: long, expression: 'cents / people'}]}
              items: {type: split, inputs: [{from: each}], properties: {field: items, as: item}}
              sold: {type: count, inputs: [{from: items}], properties: {key: [item]}}
              counts: {type: file-sink, inputs: [{from: sold}], properties: {path: counts.jsonl}}
              takings:
                type: aggregate
                inputs: [{from: each}]
                properties: {key: [shop], window: '', figures: [{name: total, function: sum, of: cents}]}
              totals: {type: file-sink, inputs: [{from: takings}], properties: {path: totals.jsonl}}
            layout:
              orders: {x: 0, y: 0}
              paid: {x: 280, y: 0}
              each: {x: 560, y: 0}
              takings: {x: 840, y: 0}
              totals: {x: 1120, y: 0}
              items: {x: 560, y: 180}
              sold: {x: 840, y: 180}
              counts: {x: 1120, y: 180}
            """;
    private static final String ORDERS = """
            shop,items,cents,people
            Leeds,tea,300,1
            Bath,tea scone,900,2
            York,water,0,1
            Hull,tea,500,0
            Bath,tea,250,1
            """;

    @Test
    void aRecordIsFollowedAndAKeyIsFoundAfterTheInputHasEnded() throws Exception {
        Files.writeString(folder.resolve("orders.csv"), ORDERS);
        Files.writeString(folder.resolve("cafes.topology.yaml"), DRAWING);
        user = new User(workflows, folder, Optional.of(folder));
        user.card("totals");
        user.press("Run");
        user.sees(".status", "Finished", "1 record was rejected");

        tapFirstWire();
        user.click(user.find(".tuples .table-cell", "tea scone"));
        user.press("Follow");
        user.sees(".story-tools", "The path of", "orders.csv:3", "What takings emits are new records");
        seesStop("orders", "Read", "items: \"tea scone\"");
        seesStop("each", "Passed on", "share: 450");
        seesStop("items", "Split into 2");
        seesStop("counts", "Written ×2");
        seesStop("takings", "Taken in");
        seesFollowed("orders → paid", "paid → each", "each → items", "items → sold", "sold → counts", "each → takings");
        user.eventually(
                () -> assertThat(user.texts(".record-stop .took")).anyMatch(time -> time.matches("[\\d.]+ [µm]?s")));

        user.press("Follow This Result");
        seesStop("takings", "New record", "total: 1150");
        seesStop("totals", "Written");
        seesFollowed("takings → totals");

        user.click(user.find(".bottom-tabs .tab", "Tap"));
        user.doubleClick(
                user.robot.point(user.find(".tuples .table-cell", "York")).query());
        seesStop("paid", "Filtered out");
        seesFollowed("orders → paid");

        user.command("Dead Letters");
        user.click(user.find(".letters .table-cell", "Hull"));
        user.press("Follow");
        seesStop("orders", "Read", "Hull");
        seesStop("each", "Rejected", "/ by zero");
        user.press("Stop Following");
        user.seesNo(".record-stop");

        user.select("sold");
        user.click(user.find(".tab", "Live"));
        user.press("Look Inside State…");
        user.enter("Key: item", "tea");
        user.sees(".held-state", "sold holds 1 entry");
        user.sees(".held-state .table-cell", "count (long): 3", " ago");
        user.enter("Key: item", "water");
        user.sees(".held-state", "Nothing is held for this key");
    }

    @Test
    void oneRecordOfThousandsIsFoundByItsValueAndFollowed() throws Exception {
        Files.writeString(
                folder.resolve("orders.csv"),
                IntStream.rangeClosed(1, 1_500)
                        .mapToObj(n -> n == 1_411 ? "New York,water,0,1" : "Leeds,tea," + n + ",1")
                        .collect(Collectors.joining("\n", "shop,items,cents,people\n", "\n")));
        Files.writeString(folder.resolve("cafes.topology.yaml"), DRAWING);
        user = new User(workflows, folder, Optional.of(folder));
        user.card("totals");
        user.press("Run");
        user.sees(".status", "Finished");
        tapFirstWire();
        user.sees(".tuples .table-cell", "Leeds");

        user.type("Filter the tuples", "Hull");
        user.sees(".tuples", "Write field=value");
        user.type("Filter the tuples", "shop=\"new york\"");
        user.sees(".tap-tools", "1 of 1,", "searching all");
        Screenshots.takeWindow(user, "tap-search");
        user.click(user.find(".tuples .table-cell", "New York"));
        user.press("Follow");

        user.sees(".story-tools", "orders.csv:1412");
        seesStop("paid", "Filtered out");
    }

    /** Whatever the zoom, which decides how much of a stop is in view. */
    private void seesStop(String card, String... pieces) {
        user.eventually(() -> assertThat(user.shown(".record-stop")
                        .filter(stop ->
                                ((Label) stop.lookup(".card-name")).getText().equals(card))
                        .map(stop -> stop.lookupAll(".label").stream()
                                .map(label -> ((Label) label).getText())
                                .collect(Collectors.joining("\n"))))
                .singleElement()
                .asString()
                .contains(List.of(pieces)));
    }

    private void seesFollowed(String... wires) {
        user.eventually(() -> assertThat(user.shown(".wire")
                        .filter(wire -> WindowReader.is(wire, "followed"))
                        .map(Node::getAccessibleText)
                        .map(name -> name.replace("Wire ", "")))
                .containsExactlyInAnyOrder(wires));
    }

    /** The view is fitted again as panes fold, so a click can miss. */
    private void tapFirstWire() {
        Node wire = user.find(".wire", line -> line.getAccessibleText().endsWith("orders → paid"));
        for (int click = 0; click < 20 && !User.ask(() -> WindowReader.is(wire, "selected")); click++) {
            user.click(User.ask(() -> {
                Bounds line = wire.localToScreen(wire.lookup(".stroke").getBoundsInParent());
                return new Point2D(line.getCenterX(), line.getCenterY());
            }));
        }
    }
}
