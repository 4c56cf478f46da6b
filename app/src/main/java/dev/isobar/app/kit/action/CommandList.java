package dev.isobar.app.kit.action;

import dev.isobar.app.kit.picker.Picker;
import dev.isobar.app.kit.picker.PickerItem;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** Lists every action by name. The menus are the registry: each enabled menu item is listed. */
public final class CommandList {
    private CommandList() {}

    /** The action that opens the list. The bar is read anew each time. */
    public static Action of(MenuBar bar) {
        return new Action("Find a Command…", () -> show(bar)).key("Shortcut+Shift+P");
    }

    private static void show(MenuBar bar) {
        List<PickerItem> items = bar.getMenus().stream()
                .flatMap(menu -> itemsOf(menu, menu.getText().replace("_", "")))
                .toList();
        new Picker(bar.getScene(), "Find a command", items).show();
    }

    private static Stream<PickerItem> itemsOf(Menu menu, String path) {
        return menu.getItems().stream()
                .filter(item -> item.isVisible() && !item.isDisable() && !(item instanceof SeparatorMenuItem))
                .flatMap(item -> item instanceof Menu inner
                        ? itemsOf(inner, path + " › " + inner.getText())
                        : Stream.of(new PickerItem(item.getText(), path, keyOf(item), item::fire)));
    }

    private static String keyOf(MenuItem item) {
        return item.getAccelerator() == null ? "" : item.getAccelerator().getDisplayText();
    }
}
