package dev.isobar.app.kit.action;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.control.Nodes;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Something that the user can do, with its name, icon and key. */
public final class Action {
    private final StringProperty name;
    private final Runnable work;
    private final BooleanProperty enabled = new SimpleBooleanProperty(true);
    private @Nullable String icon;
    private @Nullable KeyCombination key;

    public Action(String name, Runnable work) {
        this.name = new SimpleStringProperty(name);
        this.work = work;
    }

    /** The {@link #iconButton()} of an action that is offered nowhere else. */
    public static Button iconButton(String name, String icon, Runnable work) {
        return new Action(name, work).icon(icon).iconButton();
    }

    /** A small button with an icon and a name, for an action that is offered nowhere else. */
    public static Button smallButton(String name, String icon, Runnable work) {
        return new Action(name, work).icon(icon).button(Styles.SMALL);
    }

    public Action icon(String literal) {
        icon = literal;
        return this;
    }

    /** In the spelling of {@link KeyCombination#valueOf}, such as {@code Shortcut+S}. */
    public Action key(String combination) {
        key = KeyCombination.valueOf(combination);
        return this;
    }

    /** Enables the action while the condition is true. A null value counts as false. */
    public Action when(ObservableValue<Boolean> condition) {
        enabled.bind(condition.orElse(false));
        return this;
    }

    /** Binds the name to a changing value, and uses the original name while that value is null. */
    public Action named(ObservableValue<String> changing) {
        name.bind(changing.orElse(name.get()));
        return this;
    }

    public MenuItem menuItem() {
        return asItem(new MenuItem());
    }

    /** A menu item that is ticked while the condition holds. */
    public MenuItem menuItem(ObservableValue<Boolean> ticked) {
        CheckMenuItem item = asItem(new CheckMenuItem());
        ticked.subscribe(item::setSelected);
        item.addEventHandler(ActionEvent.ACTION, event -> Platform.runLater(() -> item.setSelected(ticked.getValue())));
        return item;
    }

    public Button button(String... styles) {
        Button button = new Button();
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.getStyleClass().addAll(styles);
        button.textProperty().bind(name);
        button.disableProperty().bind(enabled.not());
        // Otherwise the focus goes on to the next control, which may be a field that is scrolled to and typed into.
        button.disabledProperty().subscribe((before, disabled) -> {
            if (disabled && button.isFocused()) {
                button.getParent().requestFocus();
            }
        });
        button.setOnAction(event -> work.run());
        if (icon != null) {
            button.setGraphic(new FontIcon(icon));
        }
        if (key != null) {
            explain(button);
        }
        return button;
    }

    /** A flat button that shows only the icon, and the name as its tooltip. */
    public Button iconButton() {
        Button button = button(Styles.BUTTON_ICON, Styles.FLAT);
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        explain(button);
        return button;
    }

    /** A flat, full-width button, for a row of an explorer. */
    public Button entry() {
        Button button = button(Styles.FLAT, "entry");
        button.setMinWidth(0);
        button.setMaxWidth(Double.MAX_VALUE);
        return button;
    }

    private void explain(Button button) {
        Nodes.explain(button, () -> name.get() + (key == null ? "" : "  (" + key.getDisplayText() + ")"));
    }

    private <T extends MenuItem> T asItem(T item) {
        item.setMnemonicParsing(false);
        item.textProperty().bind(name);
        item.disableProperty().bind(enabled.not());
        item.setAccelerator(key);
        item.setOnAction(event -> work.run());
        return item;
    }
}
