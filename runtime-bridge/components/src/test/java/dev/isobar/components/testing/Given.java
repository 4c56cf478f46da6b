package dev.isobar.components.testing;

import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Tasks and rows for tests. */
public final class Given {
    /** The value of {@link #SECRET}, with the characters that most need quoting. */
    public static final String PASSWORD = "pl4nted \"se\\cret\"";

    public static final String SECRET = "${secret:password}";
    public static final Secrets SECRETS = new Secrets(Map.of(Secrets.credentialKey("password"), PASSWORD));
    public static final Task TASK = task(0, 1);

    private Given() {}

    /** One on a production cluster. */
    public static Task task(int index, int count) {
        return new Task("test-1-1", "card", index, count, SECRETS, false, Optional.empty());
    }

    public static Task trial(int number) {
        return new Task("test-" + number + "-1", "card", 0, 1, SECRETS);
    }

    /** Takes the fields' names with spaces between. */
    public static Row row(String fields, Object... values) {
        return new Row(List.of(fields.split(" ")), Arrays.asList(values));
    }

    public static List<Sink.Refusal> write(Sink sink, Row... rows) throws IOException {
        try (Sink.Writer writer = sink.open(TASK)) {
            return writer.write(List.of(rows));
        }
    }

    public static List<Object> lookUp(Lookup lookup, Row row) throws Exception {
        List<Object> out = new ArrayList<>();
        lookup.fetch(row);
        lookup.apply(row, (stream, values) -> out.addAll(values));
        return out;
    }

    /** What a sink shows of its results. */
    public static WrittenRows readBack(ReadableSink sink, int limit) throws IOException {
        Path scratch = Files.createTempDirectory("isobar-read-back");
        try {
            return sink.read(new ReadableSink.Request(SECRETS, limit, true, scratch));
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }
}
