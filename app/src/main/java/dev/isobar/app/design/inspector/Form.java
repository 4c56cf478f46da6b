package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.show;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.problems.FixButton;
import dev.isobar.app.kit.TypeLabels;
import dev.isobar.model.Place;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes editors that read from a document and write to it, and refreshes them in place, so that the cursor stays. */
final class Form {
    private static final String NO_FIELDS = "Fields are listed here once a wire brings some.";

    private final Document document;
    private final Set<String> openFolds;
    private final List<Runnable> refreshers = new ArrayList<>();

    Form(Document document) {
        this(document, new HashSet<>());
    }

    /** {@code openFolds} has the titles of the folds that the user has opened. */
    Form(Document document, Set<String> openFolds) {
        this.document = document;
        this.openFolds = openFolds;
    }

    /** Folds away editors that this form has made. */
    Node fold(String title, List<? extends Node> items) {
        Fold fold = new Fold(document, openFolds, title, items);
        onRefresh(fold::refresh);
        return fold;
    }

    void refresh() {
        refreshers.forEach(Runnable::run);
    }

    void onRefresh(Runnable refresher) {
        refreshers.add(refresher);
    }

    static Node heading(Node icon, String title, String subtitle) {
        return row("form-heading", icon, column("titles", label(title, "name"), paragraph(subtitle, "help")));
    }

    /** A titled editor with what belongs below it. */
    static VBox item(String title, Node... parts) {
        VBox item = column("form-item", label(title, "caption"));
        item.getChildren().addAll(parts);
        return item;
    }

    /** Two items side by side. */
    static Node pair(VBox left, VBox right) {
        Stream.of(left, right).forEach(item -> growing(item).setPrefWidth(1));
        return styled(new HBox(left, right), "pair");
    }

    /** Tags an editor with its place in the drawing, so that clicking a problem can focus the editor. */
    <T extends Node> T at(Supplier<Place> place, T editor) {
        onRefresh(() -> editor.setUserData(place.get()));
        return styled(editor, "place");
    }

    static Node icon(String literal) {
        return styled(new StackPane(new FontIcon(literal)), "icon-tile");
    }

    static Node help(String text) {
        return paragraph(text, "help");
    }

    /** Here {@code write} returns why the text is refused, if it is. */
    TextEntry checkedText(String name, Supplier<String> read, Function<String, Optional<String>> write) {
        TextField field = new TextField();
        field.setPrefColumnCount(4);
        return entry(field, name, read, write);
    }

    /** Several lines of text. */
    TextEntry prose(String name, Supplier<String> read, Consumer<String> write) {
        TextArea area = new TextArea();
        area.setWrapText(true);
        area.setPrefRowCount(8);
        return entry(area, name, read, accepting(write));
    }

    private TextEntry entry(
            TextInputControl field, String name, Supplier<String> read, Function<String, Optional<String>> write) {
        TextEntry entry = new TextEntry(document, field, name, read, write);
        onRefresh(entry::refresh);
        return entry;
    }

    TextEntry text(String name, Supplier<String> read, Consumer<String> write) {
        return checkedText(name, read, accepting(write));
    }

    private static Function<String, Optional<String>> accepting(Consumer<String> write) {
        return text -> {
            write.accept(text);
            return Optional.empty();
        };
    }

    ComboBox<String> choice(String name, List<String> choices, Supplier<String> read, Consumer<String> write) {
        ComboBox<String> box = new ComboBox<>(FXCollections.observableArrayList(choices));
        box.setAccessibleText(name);
        onRefresh(() -> box.setValue(read.get()));
        box.valueProperty().subscribe((before, chosen) -> {
            if (chosen != null && !chosen.equals(read.get())) {
                write.accept(chosen);
            }
        });
        return box;
    }

    CheckBox flag(String name, BooleanSupplier read, Consumer<Boolean> write) {
        CheckBox box = new CheckBox(name);
        box.setMnemonicParsing(false);
        onRefresh(() -> box.setSelected(read.getAsBoolean()));
        box.setOnAction(event -> write.accept(box.isSelected()));
        return box;
    }

    /** Tick boxes for a stream's fields. A chosen name that the stream lacks stays listed, so that it can be dropped. */
    Node fieldPicker(Supplier<Optional<Schema>> stream, Supplier<List<String>> read, Consumer<List<String>> write) {
        Supplier<Map<String, String>> fieldTypes = () -> {
            Map<String, String> types = new LinkedHashMap<>();
            stream.get()
                    .ifPresent(schema -> schema.fields().forEach(field -> types.put(field.name(), field.typeLabel())));
            read.get().forEach(name -> types.putIfAbsent(name, "unknown"));
            return types;
        };
        return part(() -> List.copyOf(fieldTypes.get().entrySet()), (form, fields) -> {
            if (fields.isEmpty()) {
                return help(NO_FIELDS);
            }
            VBox list = column("field-picker");
            for (Map.Entry<String, String> field : fields) {
                String name = field.getKey();
                CheckBox box = form.flag(
                        name,
                        () -> read.get().contains(name),
                        ticked -> write.accept(Stream.concat(
                                        read.get().stream().filter(other -> !other.equals(name)),
                                        ticked ? Stream.of(name) : Stream.empty())
                                .toList()));
                list.getChildren().add(fieldRow(box, field.getValue()));
            }
            return list;
        });
    }

    /** A read-only list of a stream's fields. */
    Node schema(Supplier<Optional<Schema>> stream) {
        return part(stream, (form, known) -> {
            if (known.isEmpty()) {
                return help(NO_FIELDS);
            }
            Stream<Node> rows = known.get().fields().stream()
                    .map(field -> fieldRow(label(field.name(), "schema"), field.typeLabel()));
            return column("field-picker", rows.toArray(Node[]::new));
        });
    }

    /** A type that is too long to stand beside the name is spelled out below it. */
    private static Node fieldRow(Region name, String type) {
        String brief = TypeLabels.brief(type);
        Node row = row("pick", growing(name), whole(brief, "type"));
        return brief.equals(type) ? row : new VBox(row, paragraph(type, "type", "spelled-out"));
    }

    /** The problems at the places that the test accepts, each with its quick fixes. */
    Node problems(Predicate<Place> here) {
        return part(
                () -> document.checkedNow().problems().stream()
                        .filter(problem -> here.test(problem.place()))
                        .toList(),
                (form, problems) -> column(
                        "faults",
                        problems.stream()
                                .flatMap(problem -> Stream.of(
                                        paragraph(problem.message(), problem.isError() ? "fault" : "caution"),
                                        form.fixes(problem)))
                                .toArray(Node[]::new)));
    }

    private Node fixes(Problem problem) {
        Supplier<List<Edit>> fixes = () -> document.fixes().getValue().getOrDefault(problem, List.of());
        return list("faults", fixes, (form, fix) -> FixButton.of(document, fix));
    }

    /** One editor for each row of a list. */
    Node rows(RowList<?> rows, BiFunction<Form, Integer, Node> row) {
        return list("rows", () -> IntStream.range(0, rows.size()).boxed().toList(), row);
    }

    /** A column with a node for each item, built anew whenever the items change. */
    <T> Region list(String style, Supplier<List<T>> items, BiFunction<Form, T, Node> build) {
        return part(
                items,
                (form, now) -> column(
                        style, now.stream().map(item -> build.apply(form, item)).toArray(Node[]::new)));
    }

    /** A part that is built anew whenever its key changes. An empty column takes no room. */
    <K> Region part(Supplier<K> key, BiFunction<Form, K, Node> build) {
        VBox holder = new VBox();
        onRefresh(new Runnable() {
            private @Nullable K builtFor;
            private Form inner = new Form(document);

            @Override
            public void run() {
                K now = key.get();
                if (!now.equals(builtFor)) {
                    builtFor = now;
                    inner = new Form(document);
                    Node content = build.apply(inner, now);
                    holder.getChildren().setAll(content);
                }
                inner.refresh();
                Node shown = holder.getChildren().get(0);
                show(holder, !(shown instanceof Pane pane && pane.getChildren().isEmpty()));
            }
        });
        return holder;
    }
}
