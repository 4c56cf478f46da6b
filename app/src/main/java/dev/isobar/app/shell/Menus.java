package dev.isobar.app.shell;

import dev.isobar.app.kit.action.Action;
import java.util.List;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** Makes menus from actions. */
final class Menus {
    private Menus() {}

    /** With a separator between the groups. */
    @SafeVarargs
    static Menu menu(String name, List<MenuItem>... groups) {
        Menu menu = new Menu(name);
        for (List<MenuItem> group : groups) {
            if (!menu.getItems().isEmpty()) {
                menu.getItems().add(new SeparatorMenuItem());
            }
            menu.getItems().addAll(group);
        }
        return menu;
    }

    static List<MenuItem> items(Action... actions) {
        return items(List.of(actions));
    }

    static List<MenuItem> items(List<Action> actions) {
        return actions.stream().map(Action::menuItem).toList();
    }
}
