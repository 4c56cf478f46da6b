package dev.isobar.app.explorer;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.explain;
import static dev.isobar.app.look.Parts.label;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.state;
import static java.util.Objects.requireNonNull;

import dev.isobar.app.action.Action;
import dev.isobar.app.background.Background;
import dev.isobar.app.look.Parts;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the topology files beside the one in front. It keeps the last project while another kind of page is. */
public final class ProjectExplorer extends VBox {
    private final VBox entries = column("entries");
    private final Background background;
    private final Consumer<Path> open;
    private Background.Job listing = Background.Job.NONE;

    public ProjectExplorer(Background background, Consumer<Path> open) {
        this.background = background;
        this.open = open;
        getChildren().add(Parts.section("PROJECT", entries));
        say("Open a topology, or save a new one, to see its folder here.");
    }

    public void show(Path file) {
        Path folder = requireNonNull(file.getParent());
        listing.cancel();
        listing = background.run(
                () -> Stream.concat(Stream.of(file), siblings(folder))
                        .distinct()
                        .sorted()
                        .toList(),
                files -> fill(folder, files, file),
                this::say);
    }

    private static Stream<Path> siblings(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(TopologyFile::isOne).toList().stream();
        }
    }

    private void fill(Path folder, List<Path> files, Path current) {
        Label root = label(String.valueOf(Objects.requireNonNullElse(folder.getFileName(), folder)), "folder");
        root.setGraphic(new FontIcon("fth-folder"));
        explain(root, folder::toString);
        entries.getChildren().setAll(root);
        for (Path file : files) {
            Button entry = new Action(TopologyFile.nameOf(file), () -> open.accept(file))
                    .icon("fth-share-2")
                    .entry();
            state(entry, "current", file.equals(current));
            entries.getChildren().add(entry);
        }
    }

    private void say(String text) {
        entries.getChildren().setAll(paragraph(text, "hint"));
    }
}
