package dev.isobar.app.kit.page;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** What a tab holds, and what it lends to the panes around it. */
public interface Page {
    ObservableValue<String> title();

    /** An Ikonli literal. */
    String icon();

    Node content();

    /** What the right of the window shows beside it. */
    default Optional<Node> side() {
        return Optional.empty();
    }

    /** The page that Run, Save and the bottom pane are about while this one is in front. It closes with that page. */
    default Page owner() {
        return this;
    }

    /** What Save does, where the page has a file of its own that is no drawing. */
    default Optional<Runnable> saver() {
        return Optional.empty();
    }

    /** Called as it comes to the front or leaves it. */
    default void setShown(boolean shown) {}

    /** Runs {@code then} unless the user decides to keep the page open. */
    default void confirmClose(Runnable then) {
        then.run();
    }

    default void closed() {}
}
