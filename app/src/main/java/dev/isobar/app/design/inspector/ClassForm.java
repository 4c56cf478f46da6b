package dev.isobar.app.design.inspector;

import atlantafx.base.theme.Styles;
import dev.isobar.app.design.code.StreamDiscovery;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.compiler.classes.FoundClass;
import dev.isobar.compiler.classes.MemberSignature;
import dev.isobar.compiler.project.ComponentFinder;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;

/**
 * The inspector's extras for a card with the user's code: Open Code, and the class's constructors, setters and streams.
 */
final class ClassForm {
    private final EditedComponent edited;
    private final ComponentFinder finder;
    private final Background background;
    private final Consumer<String> openCode;
    private final ObjectProperty<Optional<FoundClass>> found = new SimpleObjectProperty<>(Optional.empty());

    ClassForm(EditedComponent edited, ComponentFinder finder, Background background, Consumer<String> openCode) {
        this.edited = edited;
        this.finder = finder;
        this.background = background;
        this.openCode = openCode;
    }

    /** What goes below the editor of a property, if anything does. */
    Optional<Node> below(Form form, Property property) {
        if (property.equals(Recipe.CLASS)) {
            Node open = openButton();
            found.subscribe(known ->
                    Nodes.show(open, known.stream().allMatch(one -> one.home().equals(FoundClass.THIS_PROJECT))));
            return Optional.of(form.part(() -> edited.card().values().text(Recipe.CLASS), (inner, name) -> {
                lookUp();
                return open;
            }));
        }
        if (property.equals(ScriptType.SCRIPT)) {
            return Optional.of(openButton());
        }
        if (property.equals(Recipe.ARGUMENTS)) {
            return Optional.of(menu("Constructors", FoundClass::constructors, this::useConstructor));
        }
        if (property.equals(Recipe.SETTERS)) {
            return Optional.of(menu("Setters of the Class", FoundClass::setters, this::addSetter));
        }
        return edited.card().type().origin() == CodeOrigin.JAVA_CLASS
                        && edited.card().type().listedStreams().equals(Optional.of(property))
                ? Optional.of(readStreams())
                : Optional.empty();
    }

    private Node openButton() {
        return Action.smallButton(
                "Open Code", "fth-code", () -> openCode.accept(edited.card().id()));
    }

    private void lookUp() {
        Path project = edited.document().bindings().project();
        background.run(
                () -> finder.find(project),
                all -> found.set(all.stream()
                        .filter(one -> one.name().equals(edited.card().values().text(Recipe.CLASS)))
                        .findFirst()),
                failure -> found.set(Optional.empty()));
    }

    private Node menu(
            String title, Function<FoundClass, List<MemberSignature>> members, Consumer<MemberSignature> choose) {
        MenuButton menu = Nodes.styled(new MenuButton(title), Styles.SMALL);
        found.subscribe(known -> {
            menu.getItems().clear();
            for (MemberSignature member : known.map(members).orElse(List.of())) {
                Action action = new Action(member.toString(), () -> {
                    edited.document().commitTyping();
                    choose.accept(member);
                });
                menu.getItems().add(action.menuItem());
            }
            Nodes.show(menu, !menu.getItems().isEmpty());
        });
        return menu;
    }

    /** An argument that is filled in keeps its value, if this constructor has one of its name. */
    private void useConstructor(MemberSignature constructor) {
        edited.set(
                Recipe.ARGUMENTS,
                new Value.Rows(FoundClass.rowsFor(constructor).rows().stream()
                        .map(fresh -> rows(Recipe.ARGUMENTS).stream()
                                .filter(old -> old.entrySet().containsAll(fresh.entrySet()))
                                .findFirst()
                                .orElse(fresh))
                        .toList()));
    }

    private void addSetter(MemberSignature setter) {
        Map<String, String> row = new HashMap<>(Map.of(Recipe.SETTER.key(), setter.setterName()));
        if (setter.parameters().isEmpty()) {
            row.put(Recipe.VALUE.key(), "()");
        }
        List<Map<String, String>> setters = new ArrayList<>(rows(Recipe.SETTERS));
        setters.add(row);
        edited.set(Recipe.SETTERS, new Value.Rows(setters));
    }

    private List<Map<String, String>> rows(Property table) {
        return ((Value.Rows) edited.value(table)).rows();
    }

    private Node readStreams() {
        Label failure = Nodes.paragraph("", "fault");
        BooleanProperty idle = new SimpleBooleanProperty(true);
        Nodes.say(failure, "");
        Action read = new Action("Read Streams from the Class", () -> {
                    idle.set(false);
                    new StreamDiscovery(edited.document(), finder, background)
                            .read(edited.card().id(), why -> {
                                idle.set(true);
                                Nodes.say(failure, why);
                            });
                })
                .when(idle)
                .icon("fth-refresh-cw");
        return Nodes.column("form-item", read.button(Styles.SMALL), failure);
    }
}
