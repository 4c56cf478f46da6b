package dev.isobar.app.window;

import static dev.isobar.app.window.Front.action;

import dev.isobar.app.action.Action;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.designer.Services;
import dev.isobar.app.export.Exports;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** File > Export: the forms in which the drawing in front can leave. */
record ExportMenu(Front front, Services services) {
    MenuItem menu() {
        Exports exports = new Exports(services);
        Menu menu = new Menu("Export");
        Stream.of(
                        action("Export as a Maven Project…", front.drawing, page -> exports.maven(page.document())),
                        action("Export as a Jar…", front.drawing, page -> exports.jar(page.document())),
                        action("Export as Flux…", front.drawing, page -> exports.flux(page.document())),
                        action("Export as PNG…", front.designing, DrawingPage::exportPng))
                .map(Action::menuItem)
                .forEach(menu.getItems()::add);
        return menu;
    }
}
