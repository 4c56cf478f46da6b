package dev.isobar.workflows.trace;

import static java.util.stream.Collectors.joining;

import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.TapReport;
import dev.isobar.components.probe.protocol.TraceReport;
import dev.isobar.components.probe.protocol.WorkerJson;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Sampled values and times, each on one line. Strings are quoted, so that none can pass for a number or a missing value. */
public final class RowText {
    private RowText() {}

    /** Such as {@code shop: "A", total: 12.5}. */
    public static String of(SampledRow row) {
        return String.join(", ", parts(row));
    }

    /** Such as {@code shop (string): "A", total (double): 12.5}. */
    public static String typed(SampledRow row) {
        return String.join(", ", typedParts(row));
    }

    public static List<String> typedParts(SampledRow row) {
        return IntStream.range(0, row.values().size())
                .mapToObj(i -> row.fields().get(i) + typeOf(row.values().get(i)) + ": "
                        + of(row.values().get(i)))
                .toList();
    }

    private static String typeOf(TapReport.Value value) {
        String type = value.type();
        return type.equals("null") ? "" : " (" + type.substring(type.lastIndexOf('.') + 1) + ")";
    }

    static List<String> parts(SampledRow row) {
        return IntStream.range(0, row.values().size())
                .mapToObj(i -> row.fields().get(i) + ": " + of(row.values().get(i)))
                .toList();
    }

    static String of(List<TraceReport.Output> outputs) {
        List<SampledRow> rows =
                outputs.stream().flatMap(output -> output.rows().stream()).toList();
        int more = outputs.stream().mapToInt(TraceReport.Output::count).sum() - rows.size();
        return rows.stream().map(RowText::of).collect(joining(" | ")) + (more > 0 ? " | and " + more + " more" : "");
    }

    private static String of(TapReport.Value value) {
        return value.type().equals("string") ? WorkerJson.quoted(value.text()) : oneLine(value.text());
    }

    /** With no control characters, which a terminal would act on. */
    public static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }

    /** To three digits, such as {@code 41.2 µs}. */
    public static String of(Duration time) {
        long nanos = time.toNanos();
        int power = Math.abs(nanos) < 999_500 ? 3 : Math.abs(nanos) < 999_500_000 ? 6 : 9;
        return BigDecimal.valueOf(nanos, power)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString()
                + (power == 3 ? " µs" : power == 6 ? " ms" : " s");
    }
}
