package dev.isobar.model.catalog.window;

import static dev.isobar.model.catalog.window.WindowProperties.SLIDE;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.CallChain;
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
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

public final class AggregateType extends DeclaredType implements BuiltInWindowedType {
    private static final long MAX_SLICES = 10_000;

    public static final Property NAME = Property.required("name", "Name", Kind.FIELD_NAME, "The result's field.");
    public static final Property FUNCTION = Property.choice(
            "function",
            "Function",
            List.of("count", "sum", "mean", "min", "max", "distinct"),
            "Each passes over missing values. Sums are exact, and a mean of decimals has up to six more places than they do. Distinct is exact, and remembers every value.");
    public static final Property OF =
            Property.optional("of", "Of field", Kind.INPUT_FIELD, "A count of no field counts tuples.");
    public static final Property FIGURES = Property.required(
                    "figures", "Figures", Kind.TABLE, "What to work out for each key and window.")
            .withColumns(NAME, FUNCTION, OF);

    public static final AggregateType TYPE = new AggregateType();

    private AggregateType() {
        super(
                "aggregate",
                "Windowed aggregate",
                Role.STEP,
                "fth-bar-chart-2",
                "Counts, sums and more, per window",
                "When a window or a session closes, emits for each key: the key, window_start, window_end and the figures. It keeps"
                        + " running figures, not tuples, so a window of any length works with any timeout."
                        + ReplayHelp.COUNTED_ONCE,
                List.of(
                        WindowProperties.KEY,
                        FIGURES,
                        WindowProperties.WINDOW,
                        SLIDE,
                        WindowProperties.ZONE,
                        WindowProperties.GAP,
                        WindowProperties.TIME,
                        WindowProperties.LATENESS));
    }

    @Override
    public Schema output(Schema input, Values values) {
        Schema output = WindowProperties.withBounds(input.select(values.names(WindowProperties.KEY)), values);
        for (Values figure : values.rows(FIGURES)) {
            Field of = input.field(figure.text(OF)).orElse(Field.of("", Type.DOUBLE));
            String name = figure.text(NAME);
            output = output.with(
                    switch (figure.text(FUNCTION)) {
                        case "count", "distinct" -> Field.of(name, Type.LONG);
                        case "mean" ->
                            new Field(name, of.type() == Type.DECIMAL ? Type.DECIMAL : Type.DOUBLE, of.optional());
                        default -> new Field(name, of.type(), of.optional());
                    });
        }
        return output;
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        WindowProperties.check(input, values, fault);
        WindowProperties.checkNames(
                values,
                values.rows(FIGURES).stream().map(figure -> figure.text(NAME)).toList(),
                FIGURES,
                fault);
        values.rows(FIGURES).forEach(figure -> faultIn(figure, input).ifPresent(why -> fault.accept(FIGURES, why)));
        values.duration(SLIDE).ifPresent(slide -> {
            long length = WindowProperties.length(values).orElse(Duration.ZERO).toMillis();
            if (length == 0 || slide.isZero() || length % slide.toMillis() != 0) {
                fault.accept(SLIDE, "The window must be a whole multiple of the slide");
            } else if (length / slide.toMillis() > MAX_SLICES) {
                fault.accept(SLIDE, "A window can span at most " + MAX_SLICES + " slides");
            } else {
                WindowProperties.checkLength(SLIDE, slide, fault);
            }
        });
    }

    private static Optional<String> faultIn(Values figure, Schema input) {
        String function = figure.text(FUNCTION);
        Field of = input.field(figure.text(OF)).orElse(null);
        if (of == null) {
            return Optional.of(figure.text(NAME) + " needs a field to take the " + function + " of")
                    .filter(unused -> !function.equals("count"));
        }
        if (function.matches("min|max") && !(of.type() instanceof Type.Scalar)) {
            return Optional.of(
                    "A " + function + " needs values with an order, and " + of.name() + " is a " + of.type());
        }
        return Optional.of("A " + function + " needs numbers, and " + of.name() + " is a " + of.type())
                .filter(unused -> function.matches("sum|mean")
                        && !Set.of(Type.LONG, Type.DOUBLE, Type.DECIMAL).contains(of.type()));
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        String figures = values.rows(FIGURES).stream()
                .map(figure -> figure.text(FUNCTION)
                        + (figure.get(OF).isEmpty()
                                ? ""
                                : " of " + StateSignature.of(input.select(List.of(figure.text(OF))))))
                .collect(joining(", "));
        String slide = values.duration(SLIDE)
                .filter(every -> !WindowProperties.length(values).equals(Optional.of(every)))
                .map(StateSignature::of)
                .orElse("");
        return WindowProperties.signature(input, values)
                .with("list of figures", figures)
                .with("slide", slide);
    }

    @Override
    public Meaning.Results results(InputMeanings inputs, Values values) {
        return WindowResults.ofFigures(inputs, values);
    }

    @Override
    public List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return FiguresOfUpdates.advice(inputs, values);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        CallChain summary = code.chain("aggregate.Aggregate", code.names(input.names()));
        for (Values figure : values.rows(FIGURES)) {
            String name = code.text(figure, NAME);
            if (figure.get(OF).isEmpty()) {
                summary.call("count", name);
            } else {
                summary.call(
                        "figure",
                        name,
                        code.builtIn("aggregate.Statistic") + "." + figure.enumConstant(FUNCTION),
                        code.text(figure, OF));
            }
        }
        return WindowProperties.step(values, summary.toString(), code);
    }
}
