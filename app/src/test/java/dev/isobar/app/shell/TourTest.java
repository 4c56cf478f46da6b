package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.components.page.Chromium;
import dev.isobar.components.testing.Await;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Follows docs/tour.md, a method for each of its sections, and takes its pictures. */
@Tag("long")
class TourTest extends ClusterTest {
    @Test
    void theTourLeadsFromAnEmptyCanvasToALivePage() throws Exception {
        startEmpty();
        makeUpPosts();
        takeOutTheHashtags();
        countThemAndSpotSurges();
        sendTheResultsSomewhere();
        runIt();
    }

    private void makeUpPosts() {
        user.place("generator", 160, 160);
        user.enter("Name", "posts");
        addRow("topic");
        chooseInLastRow("Kind", "choice");
        enterInLastRow("Values", "Coffee, Music, Java, Rain, Books, Cats");
        enterInLastRow("Skew", "1");
        enterInLastRow("In bursts", "Eclipse, Aurora");
        user.click(user.find(".check-box", "Hidden"));
        addRow("text");
        chooseInLastRow("Kind", "text");
        enterInLastRow("Values", "Reading up on #{topic} #today");
        user.enter("Burst every", "20s");
    }

    private void takeOutTheHashtags() throws IOException {
        add("posts", "Split", "hashtags");
        choose("Text field", "text");
        clickOn("Parts are");
        user.click(exactly(".combo-box-popup .list-cell", "matches"));
        user.enter("Regular expression", "#(\\w+)");
        user.enter("Part field", "tag");
        add("hashtags", "Filter", "topical");
        user.enter("Keep when", "tag != \"today\"");

        user.menu("Run", "Start Preview");
        user.sees(".tuples .table-cell", "Coffee", "Music");
        assertThat(User.ask(() -> user.texts(".tuples .table-cell"))).doesNotContain("today");
        Screenshots.take(user, "tour-preview");
        user.menu("Run", "Stop Preview");
    }

    private void countThemAndSpotSurges() {
        add("topical", "Windowed aggregate", "per-minute");
        user.enter("Executors", "2");
        tick("tag");
        user.enter("Slide", "5s");
        addRow("uses");
        user.sees(".wire-label", "fields: tag");
        add("topical", "Spike detector", "spikes");
        tick("tag");
        user.enter("Window", "5s");
        user.enter("Least count", "100");
    }

    private void sendTheResultsSomewhere() throws IOException {
        add("per-minute", "Live web page", "trends-page");
        tick("tag");
        choose("Chart", "uses");
        choose("Only the latest", "window_end");
        add("spikes", "SQL sink", "spikes-table");
        user.enter("Table", "spikes");
        zoomInForLabels();
        user.sees(".wire-label", "fields: tag, window_start");

        Node last = user.card("spikes-table");
        double before = user.positionOf("spikes-table").y();
        user.shortcut(KeyCode.L);
        user.eventually(() -> assertThat(last.getLayoutY()).isNotEqualTo(before));
        Path file = folder.resolve("trends.topology.yaml");
        user.chooses.add(file);
        assertThat(save(file).components()).hasSize(7);
    }

    private void runIt() throws Exception {
        user.press("Run");
        user.sees(".status", "Healthy");
        zoomInForLabels();
        user.find(
                ".component",
                card -> User.textsIn(card).toList().toString().matches(".*spikes-table.*, [1-9] executed.*"));
        user.click(user.find(".wire-label .grouping", "fields: tag"));
        user.sees(".tuples .table-cell", "Coffee");
        Screenshots.take(user, "tour-tap");

        user.sees(".page-links", "Open trends-page");
        user.click(user.find(".page-links .button", "Copy Link"));
        browse(User.ask(() -> Clipboard.getSystemClipboard().getString()));

        user.press("Stop");
        user.seesNo(".status");
        assertThat(folder.resolve("results.mv.db")).exists();
    }

    private void browse(String address) throws Exception {
        try (Chromium browser =
                new Chromium(Files.createDirectory(temporary.resolve("browser")), URI.create(address))) {
            Await.until(() -> assertThat(browser.texts("td")).contains("Coffee", "Eclipse"));
            Files.write(Screenshots.file("tour-page"), browser.picture());
        }
    }

    private void add(String after, String type, String name) {
        user.select(after);
        user.robot.write(type.substring(0, 1), 0);
        user.pick(type.substring(1));
        user.sees(".form-heading", type);
        user.enter("Name", name);
    }

    /** On a small screen, the fitted drawing is too far away for them. */
    private void zoomInForLabels() {
        CanvasView canvas = (CanvasView) user.find(".canvas");
        user.robot.interact(() -> {
            while (WindowReader.is(canvas, "unlabelled")) {
                canvas.zoomIn();
            }
        });
    }

    private void tick(String field) {
        user.click(exactly(".check-box", field));
    }

    private Node exactly(String selector, String text) {
        return user.find(selector, node -> text.equals(((Labeled) node).getText()));
    }

    private void addRow(String name) {
        user.press("Add");
        user.robot.write(name, 0).push(KeyCode.ENTER);
    }

    private Node inLastRow(String name) {
        return user.find(
                ".table-entry *",
                node -> name.equals(node.getAccessibleText())
                        && user.shown(".table-entry *")
                                .filter(other -> name.equals(other.getAccessibleText()))
                                .allMatch(other -> other.localToScene(0, 0).getY()
                                        <= node.localToScene(0, 0).getY()));
    }

    private void enterInLastRow(String name, String text) {
        user.click(inLastRow(name));
        user.robot.write(text, 0).push(KeyCode.ENTER);
    }

    private void chooseInLastRow(String name, String item) {
        user.click(inLastRow(name));
        user.click(exactly(".combo-box-popup .list-cell", item));
    }
}
