package dev.isobar.components.lookup;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.format.WantedFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The records of a file source, which each task holds in memory.
 *
 * @param key the columns that make a record's key
 */
public record FileDirectory(FileSource file, WantedFields key) implements Directory {
    private static final int MAX_RECORDS = 500_000;

    @Override
    public Connection open(Task task, WantedFields wanted) throws IOException {
        int width = key.names().size();
        Map<Object, List<@Nullable Object>> found = new HashMap<>();
        Set<Object> repeated = new HashSet<>();
        try (Source.Records records = file.readOnce(key, wanted)) {
            for (Source.Item item; (item = records.next().orElse(null)) != null; ) {
                if (item instanceof Source.Bad bad) {
                    throw new IOException(bad.origin() + ": " + bad.reason());
                }
                List<@Nullable Object> values = ((Source.Good) item).values();
                Object id = id(values.subList(0, width));
                if (found.put(id, new ArrayList<>(values.subList(width, values.size()))) != null) {
                    repeated.add(id);
                }
                if (found.size() > MAX_RECORDS) {
                    throw new IOException(String.format(
                            Locale.ROOT,
                            "%s has more than %,d keys. Look them up in SQL or Redis",
                            file.name(),
                            MAX_RECORDS));
                }
            }
        }
        return asked -> {
            Object id = id(asked.values());
            if (repeated.contains(id)) {
                throw new BadValueException(file.name() + " has more than one record for " + JsonRows.text(asked));
            }
            return Optional.ofNullable(found.get(id));
        };
    }

    /** A single value is used without a list around it, which saves memory and lookup time. */
    private static Object id(List<?> values) {
        List<?> key = Row.asKey(values);
        return key.size() == 1 && key.get(0) != null ? key.get(0) : new ArrayList<>(key);
    }
}
