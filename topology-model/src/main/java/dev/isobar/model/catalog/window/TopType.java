package dev.isobar.model.catalog.window;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.declaration.Chain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Replays;
import dev.isobar.model.declaration.Signature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Field;
import dev.isobar.model.schema.FieldType;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The best tuples of each window. */
public enum TopType implements Windowed {
    TYPE;

    private static final long MAX_COUNT = 1_000;

    public static final Property BY =
            Property.required("by", "Rank by", Kind.INPUT_FIELD, "A tuple with no value there is not ranked.");
    public static final Property ORDER =
            Property.choice("order", "Best is", List.of("highest", "lowest"), "Which end gets rank 1.");
    public static final Property COUNT = Property.required(
                    "n", "How many", Kind.WHOLE_NUMBER, "For each key and window, up to " + MAX_COUNT + ".")
            .orElse("10");
    public static final Property ONE_PER = Property.optional(
            "one-per",
            "One per",
            Kind.INPUT_FIELDS,
            "Of the tuples that are equal in these fields, only the best is ranked. Set it to rank running counts.");
    public static final Property AS = Property.required("as", "Rank field", Kind.FIELD_NAME, "It counts from 1.")
            .orElse("rank");

    @Override
    public About about() {
        return new About(
                "top",
                "Top N",
                Role.STEP,
                "fth-award",
                "Ranks the tuples of each window",
                "When a window closes, emits the best tuples of each key with their rank. Ties go by the other fields."
                        + " To rank the results of an aggregate, take window_start as the event time, and its slide or"
                        + " else its window as the window. "
                        + Replays.WINDOWED);
    }

    @Override
    public List<Property> properties() {
        return List.of(
                BY,
                ORDER,
                COUNT,
                ONE_PER,
                WindowSettings.KEY,
                WindowSettings.WINDOW,
                WindowSettings.TIME,
                WindowSettings.LATENESS,
                AS);
    }

    @Override
    public Schema output(Schema input, Values values) {
        return WindowSettings.withBounds(input, values).with(Field.of(values.text(AS), FieldType.LONG));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        WindowSettings.check(input, values, fault);
        long count = values.whole(COUNT).orElseThrow();
        if (count < 1 || count > MAX_COUNT) {
            fault.accept(COUNT, "It ranks from 1 to " + MAX_COUNT + " tuples");
        }
        if (WindowSettings.withBounds(input, values).field(values.text(AS)).isPresent()) {
            fault.accept(AS, "There is already a field named " + values.text(AS) + ". Give the rank another name");
        }
    }

    /** Only the best rows are kept, as lists of values, so the input's fields and their order matter too. */
    @Override
    public Map<String, String> signature(Schema input, Values values) {
        String ranking = "the %s %s by %s"
                .formatted(values.whole(COUNT).orElseThrow(), values.text(ORDER), values.text(BY));
        String onePer = values.names(ONE_PER).stream().sorted().collect(joining(", "));
        return WindowSettings.signature(
                input,
                values,
                Map.of(
                        "input",
                        Signature.of(input),
                        "ranking",
                        onePer.isEmpty() ? ranking : ranking + ", one per " + onePer));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        Chain summary = Chain.ofNew(
                code.builtIn("rank.TopN"),
                code.names(input.names()),
                JavaText.literal(values.text(BY)),
                "/* lowestFirst= */ " + values.text(ORDER).equals("lowest"),
                String.valueOf(values.whole(COUNT).orElseThrow()),
                code.names(values.names(ONE_PER)),
                JavaText.literal(values.text(AS)));
        return WindowSettings.step(values, Optional.empty(), summary.toString(), code);
    }
}
