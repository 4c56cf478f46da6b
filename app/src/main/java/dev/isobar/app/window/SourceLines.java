package dev.isobar.app.window;

import dev.isobar.app.background.Background;
import dev.isobar.app.code.JavaPage;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.monitor.Frame;
import dev.isobar.app.page.Pages;
import dev.isobar.app.run.Builder;
import dev.isobar.compiler.generate.Generator;
import java.util.Optional;

/** Leads from a frame of a stack trace to its line in an open project. */
record SourceLines(Pages pages, Builder builder, Alerts alerts, Background background) {
    /** {@code drawing} is the one that the topology came from, if that is open. */
    void open(Frame frame, Optional<DrawingPage> drawing) {
        drawing.filter(page -> frame.path()
                        .equals(Generator.sourcePath(page.document().topology().name())))
                .ifPresentOrElse(
                        page -> pages.show(
                                        JavaPage.class,
                                        java -> java.owner().equals(page),
                                        () -> new JavaPage(page, page.document(), builder, background))
                                .goTo(frame.line()),
                        () -> alerts.fail(
                                "No open project has " + frame.file(),
                                "Open the project that has the class " + frame.className() + ", and try again."));
    }
}
