package dev.isobar.app.operate.tap;

import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.compiler.preview.PreviewTuple;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A tapped tuple, also in the form that the preview takes. */
record TapRow(TappedTuple tuple, PreviewTuple sample) {
    private static final Pattern WHOLE_JSON =
            Pattern.compile("null|true|false|-?\\d+(\\.\\d+)?(E-?\\d+)?|\\[.*]|\\{.*}");
    private static final Pattern UNQUOTED_TYPE = Pattern.compile("null|boolean|long|double|decimal|list|record");

    static TapRow of(TappedTuple tuple) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(tuple.fields().size(), tuple.values().size()); i++) {
            TappedTuple.Value value = tuple.values().get(i);
            boolean unquoted = UNQUOTED_TYPE.matcher(value.type()).matches()
                    && WHOLE_JSON.matcher(value.text()).matches();
            values.put(tuple.fields().get(i), unquoted ? value.text() : PreviewTuple.quote(value.text()));
        }
        return new TapRow(tuple, new PreviewTuple(values));
    }

    /** Absent for a missing value. */
    Optional<String> type(int field) {
        return tuple.values().stream()
                .skip(field)
                .findFirst()
                .map(TappedTuple.Value::type)
                .filter(type -> !type.equals("null"));
    }
}
