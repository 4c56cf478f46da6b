package dev.isobar.app.design.inspector;

import dev.isobar.api.Passwords;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.check.ConnectedCards;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.edit.ConnectionEdits;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** Chooses a card's named connection, and leads to its settings. */
record ConnectionChoice(EditedComponent edited, ConnectionType type, Runnable openDialog) {
    private static final String NONE = "None: set on this card";

    Node build(Form form) {
        Node choice = form.part(
                this::choices,
                (inner, names) -> Nodes.growing(inner.choice("Connection", names, this::chosen, this::choose)));
        Label address = Nodes.paragraph("", "help");
        Node edit = Action.smallButton("Edit Connection…", "fth-edit-2", openDialog);
        Node make = Action.smallButton("Save as Connection…", "fth-save", openDialog);
        form.onRefresh(() -> {
            Optional<NamedConnection> connection = connection();
            Nodes.show(edit, connection.isPresent());
            Nodes.show(make, connection.isEmpty());
            Nodes.say(
                    address,
                    connection
                            .filter(found -> found.type().equals(type.id()))
                            .map(found -> Passwords.hideEmbedded(
                                    edited.card().values().text(type.address())))
                            .orElse(""));
        });
        return Nodes.column("form-item", choice, address, Nodes.row("buttons", edit, make));
    }

    private Optional<NamedConnection> connection() {
        return ConnectionEdits.chosenBy(edited.component(), edited.document().topology());
    }

    /** A name that is not known stays listed, as does a parameter. */
    private List<String> choices() {
        return Stream.of(
                        List.of(NONE),
                        edited.document().topology().connections().namesOf(type),
                        List.of(chosen()))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private String chosen() {
        String written = ConnectedCards.choiceOf(edited.component());
        return written.isEmpty()
                ? NONE
                : edited.document()
                        .topology()
                        .connections()
                        .find(written)
                        .map(NamedConnection::name)
                        .orElse(written);
    }

    private void choose(String name) {
        String id = edited.card().id();
        edited.document().apply(name.equals(NONE) ? ConnectionEdits.detach(id) : ConnectionEdits.choose(id, name));
    }
}
