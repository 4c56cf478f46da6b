package dev.isobar.app.designer;

import static java.util.stream.Collectors.toSet;

import dev.isobar.app.document.DiskCopy;
import dev.isobar.app.document.Document;
import dev.isobar.app.page.Pages;
import dev.isobar.model.file.Project;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Makes new drawings and opens saved ones, each on a page. */
public final class Drawings {
    private final Pages pages;
    private final Services services;
    private final Path workingFolder;

    /** A drawing's paths are relative to {@code workingFolder} until it is saved. */
    public Drawings(Pages pages, Services services, Path workingFolder) {
        this.pages = pages;
        this.services = services;
        this.workingFolder = workingFolder;
    }

    public DrawingPage create() {
        Set<String> taken = pages.all(DrawingPage.class)
                .map(page -> page.document().topology().name())
                .collect(toSet());
        String name = "untitled";
        for (int n = 2; taken.contains(name); n++) {
            name = "untitled-" + n;
        }
        DrawingPage page = new DrawingPage(Document.untitled(name, workingFolder), services);
        pages.show(page);
        page.focusCanvas();
        return page;
    }

    public void chooseAndOpen() {
        services.choosers()
                .open("Open a Topology (NAME" + TopologyFile.SUFFIX + ")", workingFolder)
                .ifPresent(this::open);
    }

    public void open(Path path) {
        open(path, page -> {});
    }

    /** Opens a topology file, or the main topology of a project's folder. One that is open comes to the front. */
    public void open(Path path, Consumer<DrawingPage> then) {
        services.background()
                .run(
                        () -> {
                            Project project = Project.at(path);
                            return DiskCopy.read(
                                    project.main().orElse(project.topologies().get(0)));
                        },
                        copy -> then.accept(pages.show(
                                DrawingPage.class,
                                page -> page.document().file().equals(Optional.of(copy.path())),
                                () -> new DrawingPage(Document.of(copy), services))),
                        failure -> services.alerts()
                                .fail("Cannot open " + Objects.requireNonNullElse(path.getFileName(), path), failure));
    }
}
