package dev.isobar.model.catalog.window;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.meaning.ResultWindow;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class TopType extends DeclaredType implements BuiltInWindowedType {
    private static final long MAX_COUNT = 1_000;

    public static final Property BY = Property.required(
                    "by", "Rank by", Kind.INPUT_FIELD, "A tuple with no value there is not ranked.")
            .acceptingScalars();
    public static final Property ORDER =
            Property.choice("order", "Best is", List.of("highest", "lowest"), "Which end gets rank 1.");
    public static final Property COUNT = Property.required(
                    "n", "How many", Kind.WHOLE_NUMBER, "For each key and window, up to " + MAX_COUNT + ".")
            .orElse("10");
    public static final Property ONE_PER = Property.optional(
            "one-per",
            "One per",
            Kind.INPUT_FIELDS,
            "Of the tuples that are equal in these fields, only the best is ranked.");
    public static final Property LATEST_PER = Property.optional(
            "latest-per",
            "Latest per",
            Kind.INPUT_FIELDS,
            "Of the tuples that are equal in these fields, only the latest is ranked. After a running count it is that count's key, unless you set it.");
    public static final Property AS = Property.required("as", "Rank field", Kind.FIELD_NAME, "It counts from 1.")
            .orElse("rank");

    public static final TopType TYPE = new TopType();

    private TopType() {
        super(
                "top",
                "Top N",
                Role.STEP,
                "fth-award",
                "Ranks the tuples of each window",
                "When a window closes, emits the best tuples of each key with their rank. Ties go by the other fields."
                        + " After a windowed step it ranks each of that step's windows, unless you set its window or event"
                        + " time. After a running count it ranks the latest count of each key that changed in the window."
                        + ReplayHelp.COUNTED_ONCE,
                List.of(
                        BY,
                        ORDER,
                        COUNT,
                        ONE_PER,
                        LATEST_PER,
                        WindowProperties.KEY,
                        WindowProperties.WINDOW,
                        WindowProperties.ZONE,
                        WindowProperties.TIME,
                        WindowProperties.LATENESS,
                        AS));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return WindowProperties.withBounds(input, values).with(Field.of(values.text(AS), Type.LONG));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        WindowProperties.check(input, values, fault);
        input.field(values.text(BY))
                .filter(field -> !(field.type() instanceof Type.Scalar))
                .ifPresent(field -> fault.accept(
                        BY, "A rank needs values with an order, and " + field.name() + " is a " + field.type()));
        long count = values.whole(COUNT).orElseThrow();
        if (count < 1 || count > MAX_COUNT) {
            fault.accept(COUNT, "It ranks from 1 to " + MAX_COUNT + " tuples");
        }
        if (WindowProperties.withBounds(input, values).field(values.text(AS)).isPresent()) {
            fault.accept(AS, "There is already a field named " + values.text(AS) + ". Give the rank another name");
        }
    }

    /** Only the best rows are kept, as lists of values, so the input's fields and their order matter too. */
    @Override
    public StateSignature signature(Schema input, Values values) {
        ResolvedText ranking = ResolvedText.of("the ")
                .plus(values.resolvedWhole(COUNT))
                .plus(" " + values.text(ORDER) + " by " + values.text(BY));
        String onePer = values.names(ONE_PER).stream().sorted().collect(joining(", "));
        String latestPer = values.names(LATEST_PER).stream().sorted().collect(joining(", "));
        return WindowProperties.signature(input, values)
                .with("input", StateSignature.of(input))
                .with(
                        "ranking",
                        ranking.plus(onePer.isEmpty() ? "" : ", one per " + onePer)
                                .plus(latestPer.isEmpty() ? "" : ", latest per " + latestPer));
    }

    @Override
    public Meaning.Results results(InputMeanings inputs, Values values) {
        Meaning input = inputs.merged();
        Optional<ResultWindow> window =
                WindowResults.ofRows(inputs, inputs.schema().names(), values);
        ResultColumn rank = ResultColumn.of(values.text(AS));
        List<List<ResultColumn>> keys = new ArrayList<>();
        keys.add(WindowResults.key(
                values, window, List.of(values.text(COUNT).equals("1") ? rank.constantIn(rank.fields()) : rank)));
        Stream.of(values.names(ONE_PER), values.names(LATEST_PER))
                .filter(fields -> !fields.isEmpty())
                .forEach(fields -> keys.add(WindowResults.key(values, window, ResultColumn.of(fields))));
        if (input instanceof Meaning.Results) {
            keys.addAll(input.keys());
        }
        Meaning.Results results = new Meaning.Results(inputs.card(), keys, window);
        if (!input.keys().isEmpty() || values.isSet(LATEST_PER)) {
            return results;
        }
        // Any other field could be the id of the record, and so a unique key. Marking them as related avoids false
        // warnings.
        List<String> others = new ArrayList<>(inputs.schema().names());
        others.removeAll(values.names(WindowProperties.KEY));
        others.removeAll(values.names(ONE_PER));
        others.remove(values.text(BY));
        window.ifPresent(known -> others.removeAll(known.bounds()));
        return results.map(column -> column.relatedTo(others));
    }

    @Override
    public Set<Property> inferable() {
        return Set.of(WindowProperties.WINDOW, WindowProperties.ZONE, WindowProperties.TIME, LATEST_PER);
    }

    @Override
    public Map<Property, Value> infer(InputMeanings inputs, Values values, Set<Property> setByUser) {
        Map<Property, Value> inferred = new HashMap<>(BuiltInWindowedType.super.infer(inputs, values, setByUser));
        inferred.putAll(new TopInput(inputs.merged(), values, setByUser).inferred());
        return inferred;
    }

    @Override
    public List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return new TopInput(inputs.merged(), values, setByUser)
                .advice().stream().toList();
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        String summary = code.create(
                "rank.TopN",
                code.names(input.names()),
                code.text(values, BY),
                "/* lowestFirst= */ " + values.text(ORDER).equals("lowest"),
                code.intValue(values, COUNT),
                code.names(values.names(ONE_PER)),
                code.text(values, AS),
                code.names(values.names(LATEST_PER)));
        return WindowProperties.step(values, summary, code);
    }
}
