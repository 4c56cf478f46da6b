package dev.isobar.components.format;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Spelling;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * A field to read from a file or a message.
 *
 * @param title the name, path or number of its column
 * @param spelling as far as the drawing states it
 * @param members the title of each member that goes by another name there, by its path within the field
 */
public record WantedColumn(Field field, String title, Spelling spelling, Map<String, String> members)
        implements Serializable {
    public WantedColumn(Field field, String title, Spelling spelling) {
        this(field, title, spelling, Map.of());
    }

    /** {@code titles} has those that go by another name, each under a field's name or a path such as {@code customer.country}. */
    public static WantedColumn of(Field field, Map<String, String> titles, Spelling spelling) {
        String prefix = field.name() + ".";
        Map<String, String> members = new HashMap<>();
        if (!(field.type() instanceof Type.Scalar)) {
            titles.forEach((path, title) -> {
                if (path.startsWith(prefix)) {
                    members.put(path.substring(prefix.length()), title);
                }
            });
        }
        return new WantedColumn(field, titles.getOrDefault(field.name(), field.name()), spelling, Map.copyOf(members));
    }
}
