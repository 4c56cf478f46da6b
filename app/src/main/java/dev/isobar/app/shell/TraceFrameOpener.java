package dev.isobar.app.shell;

import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.code.GeneratedJavaPage;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.monitor.TraceFrame;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.compiler.generate.Generator;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.workflows.build.DrawingBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens the source line of a stack trace's frame, in an open project. */
record TraceFrameOpener(
        Pages pages, CodePages codePages, DrawingBuilder builder, Dialogs dialogs, Background background) {
    private record Candidate(DrawingPage page, Path file) {}

    /** {@code origin} is the drawing that the topology came from, if that is open. Its project is tried first. */
    void open(TraceFrame frame, Optional<DrawingPage> origin) {
        Optional<DrawingPage> generated = origin.filter(
                page -> frame.path().equals(Generator.sourcePath(page.topology().name())));
        if (generated.isPresent()) {
            DrawingPage page = generated.get();
            pages.show(
                            GeneratedJavaPage.class,
                            java -> java.owner().equals(page),
                            () -> new GeneratedJavaPage(page, page.document(), builder, background))
                    .goTo(frame.line());
            return;
        }
        List<Candidate> candidates = Stream.concat(origin.stream(), pages.all(DrawingPage.class))
                .map(page -> new Candidate(
                        page,
                        new ProjectLayout(page.bindings().project()).java().resolve(frame.path())))
                .toList();
        dialogs.attempt(
                "Cannot open " + frame.file(),
                () -> candidates.stream()
                        .filter(candidate -> Files.isRegularFile(candidate.file()))
                        .findFirst(),
                found -> found.ifPresentOrElse(
                        source -> codePages.open(
                                Optional.of(source.page().editor().asDrawing()), source.file(), frame.line()),
                        () -> dialogs.fail(
                                "No open project has " + frame.file(),
                                "Open the project that has the class " + frame.className() + ", and try again.")));
    }
}
