package dev.isobar.model.catalog.window;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

public final class SpikeType extends DeclaredType implements BuiltInWindowedType {
    private static final long MAX_HISTORY = 1_000;
    private static final List<Field> FIGURES = List.of(Field.of("count", Type.LONG), Field.of("usual", Type.DOUBLE));

    public static final Property HISTORY = Property.required(
                    "history",
                    "History",
                    Kind.WHOLE_NUMBER,
                    "Over how many earlier windows a key's usual count is averaged, up to " + MAX_HISTORY + ".")
            .orElse("10");
    public static final Property FACTOR = Property.required(
                    "factor", "Factor", Kind.POSITIVE_NUMBER, "A spike is at least this many times the usual count.")
            .orElse("3");
    public static final Property LEAST = Property.required(
                    "least", "Least count", Kind.WHOLE_NUMBER, "A window with fewer tuples of the key is no spike.")
            .orElse("10");

    public static final SpikeType TYPE = new SpikeType();

    private SpikeType() {
        super(
                "spikes",
                "Spike detector",
                Role.STEP,
                "fth-activity",
                "Finds keys that surge",
                "When a window closes, emits each key whose count in it is far above its own recent past, with window_start,"
                        + " window_end, count and usual. A new key's usual count is 0. The first two windows of a run have no"
                        + " past to compare with, and give nothing."
                        + ReplayHelp.COUNTED_ONCE,
                List.of(
                        WindowProperties.KEY,
                        WindowProperties.WINDOW,
                        WindowProperties.ZONE,
                        HISTORY,
                        FACTOR,
                        LEAST,
                        WindowProperties.TIME,
                        WindowProperties.LATENESS));
    }

    @Override
    public Schema output(Schema input, Values values) {
        Schema heading = WindowProperties.withBounds(input.select(values.names(WindowProperties.KEY)), values);
        return heading.with(FIGURES.get(0)).with(FIGURES.get(1));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        WindowProperties.check(input, values, fault);
        WindowProperties.checkNames(values, new Schema(FIGURES).names(), WindowProperties.KEY, fault);
        if (takesWholeInput(values)) {
            fault.accept(WindowProperties.WINDOW, "A spike needs a window, to compare with those before it");
        }
        long history = values.whole(HISTORY).orElseThrow();
        if (history < 1 || history > MAX_HISTORY) {
            fault.accept(HISTORY, "The history is from 1 to " + MAX_HISTORY + " windows");
        }
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return WindowProperties.signature(input, values)
                .with("history", values.resolvedWhole(HISTORY).plus(" windows"));
    }

    @Override
    public Meaning.Results results(InputMeanings inputs, Values values) {
        return WindowResults.ofFigures(inputs, values);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        String summary = code.create(
                "spike.Spikes",
                code.names(input.names()),
                "/* history= */ " + code.intValue(values, HISTORY),
                "/* factor= */ " + code.doubleValue(values, FACTOR),
                "/* least= */ " + code.longValue(values, LEAST));
        return WindowProperties.step(values, summary, code);
    }
}
