package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Type;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.schema.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

public final class LivePageType extends DeclaredType {
    public static final Property TITLE = Property.optional("title", "Title", Kind.TEXT, "Empty for the sink's name.");
    public static final Property KEY = Property.optional(
            "key",
            "Key",
            Kind.INPUT_FIELDS,
            "Keeps the latest tuple of each key, for the last 10,000 keys. With none it keeps the last 100 tuples.");
    public static final Property VALUE = Property.optional(
                    "value",
                    "Chart",
                    Kind.INPUT_FIELD,
                    "A number: bars by key, or with no key a line. Empty charts the tuples per second.")
            .accepting(Type.Kind.LONG, Type.Kind.DOUBLE, Type.Kind.DECIMAL);
    public static final Property PERIOD = Property.optional(
                    "latest",
                    "Only the latest",
                    Kind.INPUT_FIELD,
                    "Such as a window's end. Shows only the tuples that have its greatest value so far.")
            .accepting(Stream.of(Type.Scalar.values())
                    .filter(type -> type != Type.OBJECT)
                    .map(Type::kind)
                    .toArray(Type.Kind[]::new));
    public static final Property LISTEN = Property.optional(
                    "listen",
                    "Listen on",
                    Kind.TEXT,
                    "Empty for this machine only. With 0.0.0.0, the link works from other machines too, unencrypted.")
            .foldedUnder(FoldTitles.NETWORK);
    public static final Property PORT = Property.optional(
                    "port", "Port", Kind.WHOLE_NUMBER, "Empty takes a free one, the same each time if it can.")
            .foldedUnder(FoldTitles.NETWORK);
    public static final Property HOST_NAMES = Property.optional(
                    "host-names",
                    "Host names",
                    Kind.TEXT,
                    "Further names by which browsers reach it, as through a proxy, with commas between.")
            .foldedUnder(FoldTitles.NETWORK);

    public static final LivePageType TYPE = new LivePageType();

    private LivePageType() {
        super(
                "live-page",
                "Live web page",
                Role.SINK,
                "fth-monitor",
                "Shows a table and a chart in a browser",
                "Serves a page that shows the latest tuples as they come, to those who have its link. A slow browser skips updates, and"
                        + " never slows the topology. The page starts empty after a restart."
                        + ReplayHelp.NEVER_STALE,
                List.of(TITLE, KEY, VALUE, PERIOD, LISTEN, PORT, HOST_NAMES));
    }

    @Override
    public List<String> streams(Values values) {
        return List.of();
    }

    @Override
    public Scaling scaling() {
        return Scaling.SINGLE;
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        input.field(values.text(VALUE))
                .filter(field -> !Set.of(Type.LONG, Type.DOUBLE, Type.DECIMAL).contains(field.type()))
                .ifPresent(field -> fault.accept(VALUE, field.name() + " is not a number, so it cannot be charted"));
        input.field(values.text(PERIOD))
                .filter(field -> field.type() == Type.OBJECT)
                .ifPresent(field -> fault.accept(PERIOD, field.name() + " is an object, so it has no greatest value"));
        input.field(values.text(PERIOD))
                .filter(field -> !(field.type() instanceof Type.Scalar))
                .ifPresent(field ->
                        fault.accept(PERIOD, field.name() + " is a " + field.type() + ", so it has no greatest value"));
        if (values.whole(PORT).orElse(0) > 65_535) {
            fault.accept(PORT, "A port is at most 65535");
        }
    }

    @Override
    public List<String> upsertKey(Values values) {
        return values.names(KEY);
    }

    @Override
    public List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        // A page shows the current state, so one window's result may replace that of the previous window.
        return OverwriteCheck.adviseOn(
                KEY, "Show the latest tuples, with no key", inputs, values, column -> !column.isWindow());
    }

    @Override
    public boolean servesPage() {
        return true;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        Map<Property, Supplier<String>> calls = new LinkedHashMap<>();
        calls.put(KEY, () -> "keyedBy(" + code.names(values.names(KEY)) + ")");
        calls.put(VALUE, () -> "charting(" + code.text(values, VALUE) + ")");
        calls.put(PERIOD, () -> "onlyTheLatest(" + code.text(values, PERIOD) + ")");
        calls.put(LISTEN, () -> "listeningOn(" + code.text(values, LISTEN) + ")");
        calls.put(PORT, () -> "port(" + code.intValue(values, PORT) + ")");
        calls.put(HOST_NAMES, () -> "hostNames(" + ConnectorCode.words(values, HOST_NAMES, code) + ")");
        calls.keySet().removeIf(property -> values.get(property).isEmpty());
        return ConnectorCode.chain(
                code.create("page.LivePage", code.text(values, TITLE), code.names(input.names())),
                calls.values().stream().map(Supplier::get).toList());
    }
}
