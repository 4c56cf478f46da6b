package dev.isobar.app.design.explorer;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.state;
import static java.util.Objects.requireNonNull;

import dev.isobar.app.design.document.FileWatch;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.compiler.skeleton.GeneratedFile;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the topologies and code in the folder of the drawing in front. Other kinds of page leave the list as it is. */
public final class ProjectExplorer extends VBox {
    private static final int MAX_CODE_FILES = 300;
    private static final long PAUSE_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = 5_000;

    /** Pauses this many times as long as a listing took, so that a huge or a remote folder costs little. */
    private static final int PAUSE_FACTOR = 10;

    private final VBox entries = column("entries");
    private final Background background;
    private final Consumer<Path> open;
    private final Consumer<Path> openCode;
    private final PauseTransition pause = new PauseTransition();
    private Background.Job listing = Background.Job.NONE;
    private Optional<Listing> shown = Optional.empty();

    private record CodeFile(Path path, FileTime changed, boolean isGenerated) {}

    /** {@code remark} says what is not listed. */
    private record Listing(Path current, List<Path> topologies, List<CodeFile> code, String remark) {}

    public ProjectExplorer(Background background, Consumer<Path> open, Consumer<Path> openCode) {
        this.background = background;
        this.open = open;
        this.openCode = openCode;
        getStyleClass().add("project");
        getChildren().add(Nodes.section("PROJECT", entries));
        showHint("Open a topology, or save a new one, to see its folder here.");
    }

    /** Lists the folder of a topology, again and again. It polls for the reasons that {@link FileWatch} does. */
    public void show(Path file) {
        listing.cancel();
        pause.stop();
        pause.setOnFinished(event -> show(file));
        List<CodeFile> known = shown.map(Listing::code).orElse(List.of());
        long start = System.nanoTime();
        Runnable again = () -> {
            pause.setDuration(Duration.millis((double) Math.min(
                    LONGEST_PAUSE_MILLIS,
                    Math.max(PAUSE_MILLIS, PAUSE_FACTOR * (System.nanoTime() - start) / 1_000_000))));
            pause.playFromStart();
        };
        listing = background.run(
                () -> list(file, known),
                now -> {
                    fill(now);
                    again.run();
                },
                failure -> {
                    showHint(failure);
                    again.run();
                });
    }

    /** A file is read only if it has changed since it was {@code known}. */
    private static Listing list(Path file, List<CodeFile> known) throws IOException {
        ProjectLayout project = new ProjectLayout(requireNonNull(file.getParent()));
        List<Path> topologies;
        try (Stream<Path> files = Files.list(file.getParent())) {
            topologies = Stream.concat(
                            Stream.of(file), files.filter(one -> TopologyFile.isOne(one) || SavedGroups.isOne(one)))
                    .distinct()
                    .sorted(Comparator.comparing(SavedGroups::isOne).thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
        List<Path> paths = new ArrayList<>();
        List<CodeFile> code = new ArrayList<>();
        try {
            for (Path part : project.parts()) {
                paths.addAll(project.filesIn(part));
            }
            Stream.of(project.pom()).filter(Files::exists).forEach(paths::add);
            for (Path path : paths.stream().limit(MAX_CODE_FILES).toList()) {
                FileTime changed = Files.getLastModifiedTime(path);
                Optional<CodeFile> same = known.stream()
                        .filter(one -> one.path().equals(path) && one.changed().equals(changed))
                        .findFirst();
                code.add(
                        same.isPresent()
                                ? same.get()
                                : new CodeFile(
                                        path, changed, GeneratedFile.stateOf(path) == GeneratedFile.State.GENERATED));
            }
        } catch (IOException e) {
            return new Listing(file, topologies, code, String.valueOf(e.getMessage()));
        }
        code.sort(Comparator.comparing(CodeFile::isGenerated));
        int more = paths.size() - code.size();
        return new Listing(file, topologies, code, more == 0 ? "" : "And " + more + " more files");
    }

    private void fill(Listing now) {
        if (shown.equals(Optional.of(now))) {
            return;
        }
        shown = Optional.of(now);
        Path folder = requireNonNull(now.current().getParent());
        Label root = label(String.valueOf(Objects.requireNonNullElse(folder.getFileName(), folder)), "folder");
        root.setGraphic(new FontIcon("fth-folder"));
        explain(root, folder::toString);
        entries.getChildren().setAll(root);
        for (Path file : now.topologies()) {
            Button entry = new Action(TopologyFile.nameOf(file), () -> open.accept(file))
                    .icon(SavedGroups.isOne(file) ? Use.ICON : "fth-share-2")
                    .entry();
            state(entry, "current", file.equals(now.current()));
            entries.getChildren().add(entry);
        }
        for (CodeFile file : now.code()) {
            Button entry = new Action(String.valueOf(file.path().getFileName()), () -> openCode.accept(file.path()))
                    .icon(file.isGenerated() ? "fth-lock" : "fth-code")
                    .entry();
            state(entry, "generated", file.isGenerated());
            explain(entry, () -> folder.relativize(file.path()).toString());
            entries.getChildren().add(entry);
        }
        if (!now.remark().isEmpty()) {
            entries.getChildren().add(paragraph(now.remark(), "hint"));
        }
    }

    private void showHint(String text) {
        shown = Optional.empty();
        entries.getChildren().setAll(paragraph(text, "hint"));
    }
}
