package dev.isobar.app.shell.welcome;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.tile;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.theme.Logo;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The first page: actions to start with, recent files and the samples. */
public final class WelcomePage implements Page {
    private static final int MOST_TILES = 4;
    private static final int MOST_RECENT = 4;

    private final Consumer<Path> open;
    private final Consumer<Path> openSample;
    private final Consumer<Path> run;
    private final VBox recent = column("samples");
    private final VBox samples = column("samples");
    private final ScrollPane content;

    public WelcomePage(List<Action> starts, Consumer<Path> open, Consumer<Path> openSample, Consumer<Path> run) {
        this.openSample = openSample;
        this.open = open;
        this.run = run;
        Node titles = column(
                "titles",
                label("Isobar", "product"),
                paragraph("Draw a Storm topology, run it on real Storm, and watch it live.", "tagline"));
        Node[] buttons = starts.stream().map(start -> start.button("start")).toArray(Node[]::new);
        VBox body = column(
                "welcome",
                row("masthead", Logo.of(56), titles),
                row("starts", buttons),
                recent,
                column("samples", label("SAMPLES", "section-title"), samples));
        body.setMaxHeight(Region.USE_PREF_SIZE);
        content = scrolling(new StackPane(body));
        content.setFitToHeight(true);
    }

    public void listRecent(ObservableValue<List<Path>> files) {
        files.when(content.sceneProperty().isNotNull()).subscribe(latest -> {
            Nodes.show(recent, !latest.isEmpty());
            Node[] rows = latest.stream().limit(MOST_RECENT).map(this::view).toArray(Node[]::new);
            recent.getChildren().setAll(label("RECENT", "section-title"), column("recent", rows));
        });
    }

    public void listSamples(Optional<Path> folder, Background background) {
        Consumer<String> none =
                reason -> samples.getChildren().setAll(paragraph(reason + " Start with a new topology.", "help"));
        folder.ifPresentOrElse(
                present -> background.run(
                        () -> Sample.in(present),
                        found -> samples.getChildren()
                                .setAll(found.stream().map(this::view).toList()),
                        failure -> none.accept(failure + ".")),
                () -> none.accept("No samples are installed."));
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty("Welcome");
    }

    @Override
    public String icon() {
        return "fth-home";
    }

    @Override
    public Node content() {
        return content;
    }

    private Node view(Path file) {
        Label folder = label(String.valueOf(file.getParent()), "help");
        folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        return row(
                "recent-file",
                new Action(TopologyFile.nameOf(file), () -> open.accept(file))
                        .icon("fth-share-2")
                        .button(Styles.FLAT),
                folder);
    }

    private Node view(Sample sample) {
        FlowPane parts = styled(new FlowPane(), "parts");
        sample.topology().components().stream().limit(MOST_TILES).forEach(component -> {
            ComponentType.About about = component.type().about();
            parts.getChildren().add(row("part", tile(about.icon(), about.role()), label(component.id())));
        });
        int more = sample.topology().components().size() - MOST_TILES;
        if (more > 0) {
            parts.getChildren().add(label("and " + more + " more", "help"));
        }
        Label summary = paragraph(sample.summary(), "help");
        // With no preferred width, the summary wraps instead of squeezing the buttons.
        summary.setPrefWidth(0);
        summary.setMaxWidth(Double.MAX_VALUE);
        return row(
                "sample",
                growing(column("about", label(sample.topology().name(), "name"), summary, parts)),
                new Action("Open", () -> openSample.accept(sample.file())).button("open-sample"),
                new Action("Run", () -> run.accept(sample.file()))
                        .icon("fth-play")
                        .button(Styles.SUCCESS, "run-sample"));
    }
}
