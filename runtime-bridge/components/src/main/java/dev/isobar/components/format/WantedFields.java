package dev.isobar.components.format;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Spelling;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The typed fields to read from each table row, Redis hash or other {@link Message} with titles. Not thread-safe. */
public final class WantedFields implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<Field> fields = new ArrayList<>();
    private final Map<String, String> paths = new HashMap<>();
    private final Map<String, Spelling> spelled = new HashMap<>();
    private transient @Nullable FieldReader reader;

    public WantedFields field(String name, Type type) {
        fields.add(new Field(name, type, false));
        return this;
    }

    /** A field that is null where the message has no value for it. */
    public WantedFields optionalField(String name, Type type) {
        fields.add(new Field(name, type, true));
        return this;
    }

    /** Makes the field that was added last read from this title, in place of its name. */
    public WantedFields from(String title) {
        paths.put(fields.get(fields.size() - 1).name(), title);
        return this;
    }

    /** Makes the member at a path such as {@code customer.country} read from this title, in place of its name. */
    public WantedFields member(String path, String title) {
        paths.put(path, title);
        return this;
    }

    public WantedFields spelled(List<String> names, Spelling spelling) {
        names.forEach(name -> spelled.put(name, spelling));
        return this;
    }

    public List<Field> fields() {
        return List.copyOf(fields);
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public List<String> titles() {
        return fields.stream().map(this::title).toList();
    }

    public boolean areAllOptional() {
        return fields.stream().allMatch(Field::optional);
    }

    /** {@code spellings} takes a field's name. */
    public List<WantedColumn> columns(Function<String, Spelling> spellings) {
        return fields.stream()
                .map(field -> WantedColumn.of(field, paths, spellings.apply(field.name())))
                .toList();
    }

    /** The fields' values in the message, in a new mutable list. */
    public List<@Nullable Object> in(Message message) throws BadValueException {
        if (reader == null) {
            reader = new FieldReader(columns(field -> spelled.getOrDefault(field, Spelling.STANDARD)));
        }
        return reader.in(message);
    }

    private String title(Field field) {
        return paths.getOrDefault(field.name(), field.name());
    }
}
