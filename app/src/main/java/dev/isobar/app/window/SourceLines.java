package dev.isobar.app.window;

import dev.isobar.app.background.Background;
import dev.isobar.app.code.JavaPage;
import dev.isobar.app.code.Sources;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.monitor.Frame;
import dev.isobar.app.page.Pages;
import dev.isobar.compiler.generate.Generator;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.workflows.Builder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Leads from a frame of a stack trace to its line in an open project. */
record SourceLines(Pages pages, Sources sources, Builder builder, Alerts alerts, Background background) {
    private record Candidate(DrawingPage page, Path file) {}

    /** {@code origin} is the drawing that the topology came from, if that is open. Its project is tried first. */
    void open(Frame frame, Optional<DrawingPage> origin) {
        Optional<DrawingPage> generated = origin.filter(page -> frame.path()
                .equals(Generator.sourcePath(page.document().topology().name())));
        if (generated.isPresent()) {
            DrawingPage page = generated.get();
            pages.show(
                            JavaPage.class,
                            java -> java.owner().equals(page),
                            () -> new JavaPage(page, page.document(), builder, background))
                    .goTo(frame.line());
            return;
        }
        List<Candidate> candidates = Stream.concat(origin.stream(), pages.all(DrawingPage.class))
                .map(page -> new Candidate(
                        page,
                        new ProjectLayout(page.document().bindings().project())
                                .java()
                                .resolve(frame.path())))
                .toList();
        background.run(
                () -> candidates.stream()
                        .filter(candidate -> Files.isRegularFile(candidate.file()))
                        .findFirst(),
                found -> found.ifPresentOrElse(
                        source -> sources.open(Optional.of(source.page().asDrawing()), source.file(), frame.line()),
                        () -> alerts.fail(
                                "No open project has " + frame.file(),
                                "Open the project that has the class " + frame.className() + ", and try again.")),
                failure -> alerts.fail("Cannot open " + frame.file(), failure));
    }
}
