package dev.isobar.app.operate.pages;

import static dev.isobar.app.kit.control.Nodes.explain;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Clipboards;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.workflows.pages.LivePages;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Buttons in a corner of the canvas for each live page of the topology that a monitor watches. */
public final class LivePageLinks extends VBox {
    private static final Duration UNTIL_UP = Duration.ofSeconds(1);

    /** A worker that restarts may take another port. */
    private static final Duration ONCE_UP = Duration.ofSeconds(10);

    private final Monitor monitor;
    private final LivePages pages;
    private final Background background;
    private final Dialogs dialogs;
    private Map<String, URI> shown = Map.of();
    private String run = "";
    private Instant nextLook = Instant.MIN;
    private Background.Job look = Background.Job.NONE;

    public LivePageLinks(Monitor monitor, LivePages pages, Background background, Dialogs dialogs) {
        super(6);
        this.monitor = monitor;
        this.pages = pages;
        this.background = background;
        this.dialogs = dialogs;
        getStyleClass().add("page-links");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        StackPane.setAlignment(this, Pos.TOP_RIGHT);
        StackPane.setMargin(this, new Insets(10));
        monitor.present().subscribe(this::follow);
    }

    private void follow(@Nullable LiveTopology live) {
        String now = live == null ? "" : live.reading().summary().id();
        if (!now.equals(run)) {
            run = now;
            look.cancel();
            nextLook = Instant.MIN;
            show(Map.of());
        }
        if (live != null && Instant.now().isAfter(nextLook)) {
            look(monitor.last().getValue(), live.reading());
        }
    }

    private void look(WatchedTopology watched, TopologyReading reading) {
        nextLook = Instant.MAX;
        int wanted = LivePages.in(reading).size();
        if (wanted > 0) {
            look = background.run(
                    () -> pages.links(watched.target(), reading),
                    links -> {
                        nextLook = Instant.now().plus(links.size() == wanted ? ONCE_UP : UNTIL_UP);
                        show(links);
                    },
                    // The pages may well be up while their log viewer is not, so the buttons stay.
                    failure -> nextLook = Instant.now().plus(ONCE_UP));
        }
    }

    private void show(Map<String, URI> links) {
        if (!links.equals(shown)) {
            shown = links;
            getChildren().clear();
            links.forEach((id, link) -> getChildren().add(buttons(id, link)));
        }
    }

    private HBox buttons(String id, URI link) {
        Button open = new Action("Open " + id + " at " + link.getAuthority(), () -> browse(link))
                .icon("fth-external-link")
                .button(Styles.ACCENT, Styles.SMALL);
        Button copy = Action.smallButton("Copy Link", "fth-copy", () -> Clipboards.copy(link.toString()));
        explain(copy, () -> "Whoever has the link can read the page");
        HBox row = new HBox(6, open, copy);
        row.setAlignment(Pos.CENTER_RIGHT);
        return row;
    }

    private void browse(URI link) {
        background.run(
                () -> Browser.open(link),
                opened -> {},
                failure -> dialogs.ask(
                        "Cannot open a browser",
                        failure + "\nCopy the link, and paste it into a browser.",
                        new Dialogs.Answer("Copy Link", () -> Clipboards.copy(link.toString()))));
    }
}
