package dev.isobar.app.design.palette;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.tile;
import static java.util.stream.Collectors.groupingBy;

import atlantafx.base.controls.CustomTextField;
import dev.isobar.model.Component;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.LibraryType;
import dev.isobar.model.declaration.ComponentType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the component types. A drag, a double-click or Enter adds a card. */
public final class Palette extends VBox {
    private static final double SMALLEST = 200;

    private final Consumer<Component> onDrag;
    private final Consumer<Component> onAdd;
    private Catalog catalog = Catalog.BUILT_IN;
    private List<Entry> own = List.of();
    private List<Entry> groups = List.of();
    private final CustomTextField search = new CustomTextField();
    private final VBox list = column("types");

    /** What the palette shows, under which heading, and the card that it adds. */
    public record Entry(ComponentType.About about, String group, Component card) {}

    public Palette(Consumer<Component> onDrag, Consumer<Component> onAdd) {
        this.onDrag = onDrag;
        this.onAdd = onAdd;
        getStyleClass().add("palette");
        // The palette gets the height that the explorers leave, however long its list is.
        setPrefHeight(SMALLEST);
        search.setPromptText("Search components");
        search.setAccessibleText("Search components");
        search.setLeft(new FontIcon("fth-search"));
        search.textProperty().subscribe(this::fill);
        sceneProperty().subscribe(this::fill);
        search.setOnAction(event -> matches().stream().findFirst().ifPresent(type -> {
            search.clear();
            onAdd.accept(type.card());
        }));
        search.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                search.clear();
            } else if (key.getCode() == KeyCode.DOWN) {
                list.getChildren().stream()
                        .filter(Node::isFocusTraversable)
                        .findFirst()
                        .ifPresent(Node::requestFocus);
            }
        });
        getChildren().addAll(label("COMPONENTS", "section-title"), column("search", search), growing(scrolling(list)));
    }

    /** The classes of the project and its libraries, which come first. */
    public void setOwn(List<Entry> entries) {
        if (!entries.equals(own)) {
            own = entries;
            fill();
        }
    }

    /** The project's saved groups, which come before all else. */
    public void setGroups(List<Entry> entries) {
        if (!entries.equals(groups)) {
            groups = entries;
            fill();
        }
    }

    /** The types of the project that is in front. */
    public void setCatalog(Catalog types) {
        if (!types.equals(catalog)) {
            catalog = types;
            fill();
        }
    }

    public void focusSearch() {
        search.requestFocus();
        search.selectAll();
    }

    /** The entries that match the search. Matches in the name come before those in the summary or group. */
    private List<Entry> matches() {
        Stream<Entry> types = Stream.concat(catalog.added().stream(), Catalog.BUILT_IN.types().stream())
                .map(type -> new Entry(type.about(), group(type), Component.of(type)));
        List<Entry> all = Stream.of(groups.stream(), own.stream(), types)
                .flatMap(part -> part)
                .toList();
        String wanted = search.getText().strip().toLowerCase(Locale.ROOT);
        Predicate<String> matches = text -> text.toLowerCase(Locale.ROOT).contains(wanted);
        return Stream.concat(
                        all.stream().filter(type -> matches.test(type.about().name())),
                        all.stream().filter(type -> matches.test(type.about().summary() + " " + type.group())))
                .distinct()
                .toList();
    }

    private void fill() {
        if (getScene() == null) {
            return;
        }
        list.getChildren().clear();
        matches().stream()
                .collect(groupingBy(Entry::group, LinkedHashMap::new, Collectors.toList()))
                .forEach((group, members) -> {
                    list.getChildren().add(label(group, "group"));
                    members.forEach(type -> list.getChildren().add(entry(type)));
                });
        if (list.getChildren().isEmpty()) {
            list.getChildren().add(paragraph("No component matches. Try another word, such as file or count.", "hint"));
        }
    }

    private Node entry(Entry type) {
        ComponentType.About about = type.about();
        HBox entry = row("type", tile(about.icon(), about.role()), label(about.name()));
        entry.setId("palette-" + about.id().replace('.', '-'));
        entry.setAccessibleRole(AccessibleRole.BUTTON);
        entry.setAccessibleText(about.name());
        entry.setFocusTraversable(true);
        explain(entry, () -> about.summary() + ".\n\n" + about.help());
        entry.setOnMousePressed(event -> {
            event.consume();
            entry.requestFocus();
            if (event.getButton() == MouseButton.PRIMARY) {
                (event.getClickCount() % 2 == 0 ? onAdd : onDrag).accept(type.card());
            }
        });
        entry.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                onAdd.accept(type.card());
            }
        });
        return entry;
    }

    private static String group(ComponentType type) {
        if (type instanceof LibraryType added) {
            return added.library();
        }
        if (type.origin().isOwnCode()) {
            return "Your own code";
        }
        return switch (type.about().role()) {
            case SOURCE -> "Spouts";
            case STEP -> "Bolts";
            case SINK -> "Sinks";
        };
    }
}
