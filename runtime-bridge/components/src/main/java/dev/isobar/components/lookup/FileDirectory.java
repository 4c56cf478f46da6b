package dev.isobar.components.lookup;

import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.file.WantedFields;
import dev.isobar.components.step.BadValueException;
import dev.isobar.components.step.JsonRows;
import dev.isobar.components.step.Source;
import dev.isobar.components.step.Task;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A CSV or JSON Lines file, which each task holds in memory.
 *
 * @param key the columns that make a record's key
 */
public record FileDirectory(InputFile file, WantedFields key) implements Directory {
    private static final int MAX_RECORDS = 500_000;

    @Override
    public Connection open(Task task, WantedFields wanted) throws IOException {
        FileSource source = FileSource.of(file);
        key.addTo(source);
        wanted.addTo(source);
        int width = key.names().size();
        Map<List<?>, List<@Nullable Object>> found = new HashMap<>();
        Set<List<?>> repeated = new HashSet<>();
        try (Source.Records records = source.open(Task.alone(task.run()))) {
            for (Source.Item item; (item = records.next().orElse(null)) != null; ) {
                if (item instanceof Source.Bad bad) {
                    throw new IOException(bad.origin() + ": " + bad.reason());
                }
                List<@Nullable Object> values = ((Source.Good) item).values();
                if (found.put(values.subList(0, width), values.subList(width, values.size())) != null) {
                    repeated.add(values.subList(0, width));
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
            if (repeated.contains(asked.values())) {
                throw new BadValueException(file.name() + " has more than one record for " + JsonRows.text(asked));
            }
            return Optional.ofNullable(found.get(asked.values()));
        };
    }
}
