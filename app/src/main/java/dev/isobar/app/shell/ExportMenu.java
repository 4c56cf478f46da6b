package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;

import dev.isobar.app.design.designer.DrawingPage;
import dev.isobar.app.design.designer.Services;
import dev.isobar.app.design.export.Exports;
import dev.isobar.app.kit.action.Action;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** File > Export: the forms in which the drawing in front can leave. */
record ExportMenu(ActivePage active, Services services) {
    MenuItem menu() {
        Exports exports = new Exports(services);
        Menu menu = new Menu("Export");
        Stream.of(
                        action("Export as a Maven Project…", active.drawing, page -> exports.maven(page.document())),
                        action("Export as a Jar…", active.drawing, page -> exports.jar(page.document())),
                        action("Export as Flux…", active.drawing, page -> exports.flux(page.document())),
                        action("Export as PNG…", active.designing, DrawingPage::exportPng))
                .map(Action::menuItem)
                .forEach(menu.getItems()::add);
        return menu;
    }
}
