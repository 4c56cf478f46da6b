package dev.isobar.app.design.inspector;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.Problem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Editors that most people leave alone, behind a title. The title counts those that are set or have a problem, by the
 * {@linkplain Form#at places} of the editors, and a new problem opens it.
 */
final class Fold extends VBox {
    private final Document document;
    private final Set<String> openTitles;
    private final String title;
    private final VBox body;
    private final Button header;
    private final FontIcon arrow = new FontIcon();
    private final Label note = Nodes.label("", "fold-note");
    private Set<Problem> known = Set.of();

    /** {@code openTitles} outlasts the form, so that a fold which the user has opened is open on the next card too. */
    Fold(Document document, Set<String> openTitles, String title, List<? extends Node> items) {
        this.document = document;
        this.openTitles = openTitles;
        this.title = title;
        body = Nodes.column("fold-body", items.toArray(Node[]::new));
        header = new Action(title, this::toggle).entry();
        header.setGraphic(arrow);
        note.setMouseTransparent(true);
        StackPane.setAlignment(note, Pos.CENTER_RIGHT);
        getStyleClass().add("fold");
        getChildren().addAll(Nodes.styled(new StackPane(header, note), "fold-title"), body);
        setOpen(openTitles.contains(title));
    }

    /** Opens the folds that hide a node. */
    static void reveal(Node node) {
        Stream.iterate(node, Objects::nonNull, Node::getParent)
                .filter(Fold.class::isInstance)
                .forEach(fold -> ((Fold) fold).setOpen(true));
    }

    /** Call it after its editors have been refreshed. */
    void refresh() {
        Set<Place> places = body.getChildren().stream().flatMap(Fold::placesIn).collect(Collectors.toSet());
        Set<Problem> problems = document.checkedNow().problems().stream()
                .filter(problem -> places.contains(firstRow(problem.place())))
                .collect(Collectors.toSet());
        if (!known.containsAll(problems)) {
            setOpen(true);
        }
        known = problems;
        long set = places.stream().filter(this::isSet).count();
        note.setText(
                !problems.isEmpty()
                        ? problems.size() + (problems.size() == 1 ? " problem" : " problems")
                        : set > 0 ? set + " set" : "");
        Nodes.state(note, "danger", !problems.isEmpty());
        header.setAccessibleHelp(note.getText());
        Nodes.show(this, body.getChildren().stream().anyMatch(Node::isVisible));
    }

    private void toggle() {
        setOpen(!body.isVisible());
        if (body.isVisible()) {
            openTitles.add(title);
        } else {
            openTitles.remove(title);
        }
    }

    private void setOpen(boolean open) {
        Nodes.show(body, open);
        arrow.setIconLiteral(open ? "fth-chevron-down" : "fth-chevron-right");
        header.setAccessibleText(title + (open ? ", unfolded" : ", folded"));
    }

    private static Stream<Place> placesIn(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        if (node.getUserData() instanceof Place place) {
            return Stream.of(firstRow(place));
        }
        return node instanceof Pane pane ? pane.getChildren().stream().flatMap(Fold::placesIn) : Stream.empty();
    }

    private static Place firstRow(Place place) {
        if (place instanceof Place.AtProperty at) {
            return new Place.AtProperty(at.component(), at.key(), 0);
        }
        return place instanceof Place.AtShared at ? new Place.AtShared(at.key(), 0) : place;
    }

    private boolean isSet(Place place) {
        Optional<Component> card =
                place.owner().flatMap(document.checkedNow()::component).map(CheckedComponent::component);
        if (place instanceof Place.AtProperty at) {
            return card.filter(found -> found.properties().containsKey(at.key()))
                    .isPresent();
        }
        if (place instanceof Place.AtConfig at) {
            return card.map(Component::config)
                    .orElse(document.topology().settings())
                    .get(at.key())
                    .isPresent();
        }
        // A shared table has places only for the rows that it has.
        return true;
    }
}
