package dev.isobar.app.kit.control;

import dev.isobar.model.declaration.ComponentType;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes nodes with their style classes. */
public final class Nodes {
    private Nodes() {}

    public static <T extends Node> T styled(T node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    public static Label label(String text, String... styles) {
        return styled(new Label(text), styles);
    }

    /** A label that keeps its whole width however little room there is. */
    public static Label whole(String text, String... styles) {
        Label label = label(text, styles);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    /** A label that wraps and is never cut short. */
    public static Label paragraph(String text, String... styles) {
        Label label = label(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** An icon on a tile in the colour of a role. */
    public static Node tile(String icon, ComponentType.Role role) {
        return styled(
                new StackPane(new FontIcon(feather(icon))),
                "icon-tile",
                role.name().toLowerCase(Locale.ROOT));
    }

    /** A library can name an icon that there is not. */
    private static Feather feather(String literal) {
        return Stream.of(Feather.values())
                .filter(icon -> icon.getDescription().equals(literal))
                .findFirst()
                .orElse(Feather.BOX);
    }

    public static HBox row(String style, Node... children) {
        HBox row = styled(new HBox(children), style);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    public static VBox column(String style, Node... children) {
        return styled(new VBox(children), style);
    }

    /** Lets a node take the spare room of the row or column that it is in. */
    public static <T extends Region> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        node.setMaxWidth(Double.MAX_VALUE);
        return node;
    }

    /** Scrolls up and down only. */
    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        // Space on a check box or button would otherwise also scroll the pane by a page.
        content.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.SPACE) {
                key.consume();
            }
        });
        return pane;
    }

    /** A titled part of a side pane. It is as tall as its content, up to a limit, and scrolls beyond that. */
    public static Node section(String title, Region content) {
        ScrollPane pane = new ScrollPane(content) {
            @Override
            public Orientation getContentBias() {
                return Orientation.HORIZONTAL;
            }

            @Override
            protected double computePrefHeight(double width) {
                return content.prefHeight(width - snappedLeftInset() - snappedRightInset());
            }
        };
        pane.setFitToWidth(true);
        return column("explorer", label(title, "section-title"), pane);
    }

    /** What an empty pane shows: why it is empty, and what to do next. */
    public static VBox placeholder(String icon, String title, String advice) {
        return column(
                "placeholder-note", new FontIcon(icon), paragraph(title, "headline"), paragraph(advice, "advice"));
    }

    /** Shows or hides a node. A hidden node takes no room in the layout. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /**
     * Runs {@code then} once, as soon as the condition holds. For building costly nodes late, since JavaFX applies CSS
     * even to hidden nodes.
     */
    public static void once(ObservableValue<Boolean> condition, Runnable then) {
        if (condition.getValue()) {
            then.run();
            return;
        }
        condition.addListener(new ChangeListener<>() {
            @Override
            public void changed(ObservableValue<? extends Boolean> same, Boolean before, Boolean now) {
                if (now) {
                    condition.removeListener(this);
                    then.run();
                }
            }
        });
    }

    /** Sets a label's text, and hides the label while that is empty. */
    public static void say(Labeled label, String text) {
        label.setText(text);
        show(label, !text.isEmpty());
    }

    public static void state(Node node, String pseudoClass, boolean on) {
        node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), on);
    }

    /** Gives a node a tooltip. The tooltip is made on hover, so that a thousand cards cost no tooltips up front. */
    public static void explain(Node node, Supplier<String> text) {
        node.setOnMouseEntered(entered -> {
            Tooltip tip = new Tooltip(text.get());
            tip.setShowDelay(Duration.millis(450));
            tip.setShowDuration(Duration.INDEFINITE);
            tip.setWrapText(true);
            tip.setMaxWidth(420);
            Tooltip.uninstall(node, null);
            if (!tip.getText().isEmpty()) {
                Tooltip.install(node, tip);
            }
        });
    }
}
