package dev.isobar.workflows.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.AtomicFile;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.Percentiles;
import dev.isobar.components.csv.CsvSink;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a history as CSV: a row for each component at each moment. What is not known is an empty cell. */
public final class HistoryCsv {
    private static final int PAGE = 20;
    private static final MathContext DIGITS = new MathContext(6);

    private record Row(HistoryKey historyKey, LiveTopology live, LiveComponent component) {
        ComponentReading reading() {
            return component.reading();
        }

        Optional<ComponentVitals> vitals() {
            return live.vitals().flatMap(all -> all.component(component.id()));
        }
    }

    private record Column(String name, Function<Row, Optional<?>> value) {}

    private static final List<Column> COLUMNS = List.of(
            always("time", row -> row.live().reading().takenAt()),
            always("cluster", row -> row.historyKey().cluster()),
            always("topology", row -> row.historyKey().topology()),
            always("run", row -> row.live().reading().summary().id()),
            always("status", row -> row.live().reading().summary().status()),
            always("health", row -> row.live().verdict().cause().healthName()),
            always("component", row -> row.component().id()),
            always("kind", row -> row.reading().kind()),
            always("executors", row -> row.reading().executors()),
            number("rate", row -> row.component().rates().throughput()),
            number("emitted_per_second", row -> row.component().rates().emitted()),
            number("acked_per_second", row -> row.component().rates().acked()),
            number("failed_per_second", row -> row.component().rates().failed()),
            number("latency_ms", row -> row.component().rates().latencyMs()),
            number("load", row -> row.component().rates().load()),
            count("emitted", row -> row.reading().counts().emitted()),
            count("executed", row -> row.reading().counts().executed()),
            count("acked", row -> row.reading().counts().acked()),
            count("failed", row -> row.reading().counts().failed()),
            count("rejected", row -> row.reading().rejected()),
            always("estimated", row -> row.live().reading().config().estimated()),
            new Column("busy", row -> row.vitals().map(ComponentVitals::busy)),
            new Column("back_pressured", row -> row.vitals().map(ComponentVitals::backPressured)),
            new Column("queued", row -> row.vitals().map(ComponentVitals::queued)),
            new Column(
                    "p50_ms",
                    row -> row.vitals().flatMap(ComponentVitals::latency).map(Percentiles::p50Ms)),
            new Column(
                    "p99_ms",
                    row -> row.vitals().flatMap(ComponentVitals::latency).map(Percentiles::p99Ms)),
            new Column("last_error_time", row -> row.reading().lastError().map(ReportedError::time)),
            new Column("last_error", row -> row.reading().lastError().map(ReportedError::headline)),
            always("bundled", row -> row.component().bundled()));

    private HistoryCsv() {}

    /** Writes the moments after {@code since}, and returns how many. A failure leaves any earlier file as it was. */
    public static int write(History history, HistoryKey historyKey, Instant since, Path file)
            throws ClusterException, IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(file)) {
            throw new IOException(file + " is not a file in a folder that exists.");
        }
        AtomicInteger moments = new AtomicInteger();
        AtomicFile.replace(file, draft -> {
            try (Writer out = Files.newBufferedWriter(draft, UTF_8)) {
                moments.set(write(history, historyKey, since, out));
            }
        });
        return moments.get();
    }

    private static int write(History history, HistoryKey historyKey, Instant since, Writer out)
            throws ClusterException, IOException {
        out.write(String.join(",", COLUMNS.stream().map(Column::name).toList()) + "\r\n");
        int moments = 0;
        List<LiveTopology> page = history.after(historyKey, since, PAGE);
        while (!page.isEmpty()) {
            for (LiveTopology live : page) {
                for (LiveComponent component : live.components()) {
                    Row row = new Row(historyKey, live, component);
                    out.write(CsvSink.record(
                            COLUMNS.stream().map(column -> cell(column.value().apply(row)))));
                }
            }
            moments += page.size();
            page = history.after(historyKey, page.get(page.size() - 1).reading().takenAt(), PAGE);
        }
        return moments;
    }

    /** Rates are stored to about six digits. */
    private static @Nullable Object cell(Optional<?> value) {
        return value.<Object>map(known -> known instanceof Double number
                        ? new BigDecimal(BigDecimal.valueOf(number)
                                .round(DIGITS)
                                .stripTrailingZeros()
                                .toPlainString())
                        : known)
                .orElse(null);
    }

    private static Column always(String name, Function<Row, Object> value) {
        return new Column(name, row -> Optional.of(value.apply(row)));
    }

    private static Column number(String name, Function<Row, OptionalDouble> value) {
        return new Column(name, row -> value.apply(row).stream().boxed().findFirst());
    }

    private static Column count(String name, Function<Row, OptionalLong> value) {
        return new Column(name, row -> value.apply(row).stream().boxed().findFirst());
    }
}
