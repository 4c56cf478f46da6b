package dev.isobar.app.inspector;

import atlantafx.base.theme.Styles;
import dev.isobar.app.action.Action;
import dev.isobar.app.background.Background;
import dev.isobar.app.code.StreamReading;
import dev.isobar.app.look.Parts;
import dev.isobar.compiler.classes.FoundClass;
import dev.isobar.compiler.classes.Signature;
import dev.isobar.compiler.project.ComponentFinder;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;

/** What the inspector adds for a card of the user's own: the way to its code, and what its class offers. */
final class ClassForm {
    private final Subject subject;
    private final ComponentFinder finder;
    private final Background background;
    private final Consumer<String> openCode;
    private final ObjectProperty<Optional<FoundClass>> found = new SimpleObjectProperty<>(Optional.empty());

    ClassForm(Subject subject, ComponentFinder finder, Background background, Consumer<String> openCode) {
        this.subject = subject;
        this.finder = finder;
        this.background = background;
        this.openCode = openCode;
    }

    /** What goes below the editor of a property, if anything does. */
    Optional<Node> below(Form form, Property property) {
        if (property.equals(Recipe.CLASS)) {
            Node open = openButton();
            found.subscribe(known ->
                    Parts.show(open, known.stream().allMatch(one -> one.home().equals(FoundClass.THIS_PROJECT))));
            return Optional.of(form.part(() -> subject.card().values().text(Recipe.CLASS), (inner, name) -> {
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
        return subject.card().type() instanceof ClassType type && property.equals(type.streamTable())
                ? Optional.of(readStreams())
                : Optional.empty();
    }

    private Node openButton() {
        return new Action("Open Code", () -> openCode.accept(subject.card().id()))
                .icon("fth-code")
                .button(Styles.SMALL);
    }

    private void lookUp() {
        Path project = subject.document().bindings().project();
        background.run(
                () -> finder.find(project),
                all -> found.set(all.stream()
                        .filter(one -> one.name().equals(subject.card().values().text(Recipe.CLASS)))
                        .findFirst()),
                failure -> found.set(Optional.empty()));
    }

    private Node menu(String title, Function<FoundClass, List<Signature>> members, Consumer<Signature> choose) {
        MenuButton menu = Parts.styled(new MenuButton(title), Styles.SMALL);
        found.subscribe(known -> {
            menu.getItems()
                    .setAll(known.map(members).orElse(List.of()).stream()
                            .map(member -> new Action(member.toString(), () -> {
                                        subject.document().commitTyping();
                                        choose.accept(member);
                                    })
                                    .menuItem())
                            .toList());
            Parts.show(menu, !menu.getItems().isEmpty());
        });
        return menu;
    }

    /** An argument that is filled in keeps its value, if this constructor has one of its name. */
    private void useConstructor(Signature constructor) {
        subject.set(
                Recipe.ARGUMENTS,
                new Value.Rows(FoundClass.rowsFor(constructor).rows().stream()
                        .map(fresh -> rows(Recipe.ARGUMENTS).stream()
                                .filter(old -> old.entrySet().containsAll(fresh.entrySet()))
                                .findFirst()
                                .orElse(fresh))
                        .toList()));
    }

    private void addSetter(Signature setter) {
        Map<String, String> row = new HashMap<>(Map.of(Recipe.SETTER.key(), setter.setterName()));
        if (setter.parameters().isEmpty()) {
            row.put(Recipe.VALUE.key(), "()");
        }
        subject.set(
                Recipe.SETTERS,
                new Value.Rows(Stream.concat(rows(Recipe.SETTERS).stream(), Stream.of(row))
                        .toList()));
    }

    private List<Map<String, String>> rows(Property table) {
        return ((Value.Rows) subject.value(table)).rows();
    }

    private Node readStreams() {
        Label failure = Parts.paragraph("", "fault");
        BooleanProperty idle = new SimpleBooleanProperty(true);
        Parts.say(failure, "");
        Action read = new Action("Read Streams from the Class", () -> {
                    idle.set(false);
                    new StreamReading(subject.document(), finder, background)
                            .read(subject.card().id(), why -> {
                                idle.set(true);
                                Parts.say(failure, why);
                            });
                })
                .when(idle)
                .icon("fth-refresh-cw");
        return Parts.column("form-item", read.button(Styles.SMALL), failure);
    }
}
