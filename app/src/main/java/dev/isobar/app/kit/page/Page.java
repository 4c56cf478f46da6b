package dev.isobar.app.kit.page;

import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** The content of a tab, and what it contributes to the panes around it. */
public interface Page {
    ObservableValue<String> title();

    /** An Ikonli literal. */
    String icon();

    /** What the tab shows in place of the icon, while it holds a value. */
    default ObservableValue<Node> sign() {
        return new SimpleObjectProperty<>();
    }

    Node content();

    /** The pane at the right of the window while this page is in front. */
    default Optional<Node> side() {
        return Optional.empty();
    }

    /**
     * The page that Run, Save and the bottom pane act on while this page is in front. Closing the owner closes this
     * page.
     */
    default Page owner() {
        return this;
    }

    /** What Save does, where the page has a file of its own that is no drawing. */
    default Optional<Runnable> saver() {
        return Optional.empty();
    }

    /** Called when the page comes to the front or leaves it. */
    default void setShown(boolean shown) {}

    /** Runs {@code then} unless the user decides to keep the page open. */
    default void confirmClose(Runnable then) {
        then.run();
    }

    default void closed() {}
}
