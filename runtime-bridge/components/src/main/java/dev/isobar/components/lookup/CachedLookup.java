package dev.isobar.components.lookup;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import dev.isobar.components.format.WantedFields;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds fields to each row from a {@link Directory}. Answers are cached for a while, including "not found". */
@SuppressWarnings("NullAway.Init") // Its host calls open() first.
public final class CachedLookup implements Lookup {
    private static final long serialVersionUID = 1;

    /** The values to add, or else why the row is rejected. */
    private record Answer(
            List<@Nullable Object> values, @Nullable String fault, long atNanos) {}

    private final List<String> input;
    private final List<String> key;
    private final List<String> added;
    private final List<String> fields;

    /** For each added field, its index among all. It may replace one of the input. */
    private final int[] places;

    private final WantedFields wanted;
    private final Directory directory;
    private Duration lifetime = Duration.ZERO;
    private long capacity;
    private transient Task task;
    private transient Map<List<?>, Answer> cache;
    private transient Directory.@Nullable Connection connection;
    private transient @Nullable Answer fetched;

    public CachedLookup(List<String> input, List<String> key, Directory directory, WantedFields wanted) {
        this.input = input;
        this.key = key;
        this.directory = directory;
        this.wanted = wanted;
        this.added = wanted.names();
        this.fields = Stream.concat(input.stream(), added.stream()).distinct().toList();
        this.places = added.stream().mapToInt(fields::indexOf).toArray();
    }

    public CachedLookup caching(long keys, long millis) {
        capacity = keys;
        lifetime = Duration.ofMillis(millis);
        return this;
    }

    @Override
    public List<String> fields() {
        return fields;
    }

    @Override
    public void open(Task own) {
        task = own;
        cache = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    }

    @Override
    public void connect() throws IOException {
        connection();
    }

    @Override
    public void fetch(Row row) throws IOException {
        fetched = answerFor(row);
    }

    private Answer answerFor(Row row) throws IOException {
        List<?> values = row.select(key);
        if (lifetime.isZero()) {
            return ask(new Row(key, values), 0);
        }
        List<?> id = Row.asKey(values);
        Answer answer = cache.get(id);
        if (answer == null
                || Duration.ofNanos(System.nanoTime() - answer.atNanos()).compareTo(lifetime) >= 0) {
            answer = ask(new Row(key, values), System.nanoTime());
            cache.put(id, answer);
            if (cache.size() > capacity) {
                cache.remove(cache.keySet().iterator().next());
            }
        }
        return answer;
    }

    private Answer ask(Row keyRow, long now) throws IOException {
        try {
            Optional<List<@Nullable Object>> found = keyRow.values().contains(null)
                    ? Optional.empty()
                    : connection().find(keyRow);
            if (found.isEmpty() && !wanted.areAllOptional()) {
                throw new BadValueException("nothing was found for " + JsonRows.text(keyRow)
                        + ". Mark the added fields optional if that is allowed");
            }
            return new Answer(found.orElseGet(() -> Collections.nCopies(added.size(), null)), null, now);
        } catch (BadValueException e) {
            return new Answer(List.of(), task.secrets().conceal(BadValueException.reason(e)), now);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private Directory.Connection connection() throws IOException {
        if (connection == null) {
            connection = directory.open(task, wanted);
        }
        return connection;
    }

    @Override
    public void apply(Row row, Output out) throws IOException, BadValueException {
        Answer answer = fetched == null ? answerFor(row) : fetched;
        fetched = null;
        if (answer.fault() != null) {
            throw new BadValueException(answer.fault());
        }
        List<@Nullable Object> values = row.select(input);
        for (int i = 0; i < places.length; i++) {
            if (places[i] < values.size()) {
                values.set(places[i], answer.values().get(i));
            } else {
                values.add(answer.values().get(i));
            }
        }
        out.emit(values);
    }

    @Override
    public void close() throws IOException {
        Directory.Connection open = connection;
        try (open) {
            connection = null;
        }
    }
}
