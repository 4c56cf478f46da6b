package dev.isobar.app.kit.page;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.control.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.javafx.FontIcon;

/** The open pages, as tabs. */
public final class Pages {
    private final TabPane tabs = Nodes.styled(new TabPane(), "pages", Styles.DENSE);
    private final ObservableValue<Page> active =
            tabs.getSelectionModel().selectedItemProperty().map(Pages::pageOf);
    private final ObservableList<Page> open = FXCollections.observableArrayList();

    public Pages() {
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        tabs.setFocusTraversable(false);
        active.subscribe((before, now) -> {
            Optional.ofNullable(before).ifPresent(page -> page.setShown(false));
            Optional.ofNullable(now).ifPresent(page -> page.setShown(true));
        });
    }

    public Node view() {
        return tabs;
    }

    /** Absent while no page is open. */
    public ObservableValue<Page> active() {
        return active;
    }

    public void onChange(Runnable listener) {
        open.subscribe(listener);
    }

    public <T extends Page> Stream<T> all(Class<T> kind) {
        return open.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** Brings the page of this kind that passes the test to the front, after making it if there is none. */
    public <T extends Page> T show(Class<T> kind, Predicate<T> test, Supplier<T> make) {
        T page = all(kind).filter(test).findFirst().orElseGet(make);
        show(page);
        return page;
    }

    public void show(Page page) {
        if (!open.contains(page)) {
            Tab tab = new Tab("", page.content());
            tab.textProperty().bind(page.title());
            tab.graphicProperty().bind(page.sign().orElse(new FontIcon(page.icon())));
            tab.setUserData(page);
            tab.setOnCloseRequest(event -> {
                event.consume();
                close(page);
            });
            tabs.getTabs().add(tab);
            open.add(page);
        }
        tabs.getSelectionModel().select(open.indexOf(page));
    }

    public void close(Page page) {
        List<Page> going = open.stream()
                .filter(other -> other.equals(page) || other.owner().equals(page))
                .toList();
        confirmClose(going, () -> going.stream().filter(open::contains).forEach(this::remove));
    }

    /** Asks each page in turn, and runs {@code then} once all may close. */
    public void confirmCloseAll(Runnable then) {
        confirmClose(open, then);
    }

    private static void confirmClose(List<Page> pages, Runnable then) {
        Runnable next = then;
        for (Page page : pages) {
            Runnable after = next;
            next = () -> page.confirmClose(after);
        }
        next.run();
    }

    private void remove(Page page) {
        tabs.getTabs().remove(open.indexOf(page));
        open.remove(page);
        page.closed();
    }

    private static Page pageOf(Tab tab) {
        return (Page) tab.getUserData();
    }
}
