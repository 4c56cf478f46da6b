package dev.isobar.model.own;

import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A spout or bolt that is a Java class of the project's, or of one of its libraries. */
public enum JavaType implements OwnType, ClassType {
    SPOUT("java-spout", "Java spout", "fth-code", "Any IRichSpout"),
    /** Accepts any of Storm's bolt interfaces. The windowed and stateful types only add settings and checks. */
    BOLT("java-bolt", "Java bolt", "fth-code", "Any IRichBolt or IBasicBolt"),
    WINDOWED_BOLT("java-windowed-bolt", "Java windowed bolt", "fth-clock", "Any BaseWindowedBolt"),
    STATEFUL_BOLT("java-stateful-bolt", "Java stateful bolt", "fth-database", "Any IStatefulBolt");

    public static final Property KEY = Property.optional(
            "key", "State key", Kind.INPUT_FIELDS, "Isobar checks that tuples equal in these fields reach one task.");

    private static final Caveat STORM_WINDOWS = new Caveat(
            "Not exact after a crash",
            "Storm's windows take a replayed tuple again, and cards after this one cannot recognise a result that it emits"
                    + " twice. For exact results, use Aggregate, or a Java keyed step with timers.");
    private static final Caveat STORM_STATE = new Caveat(
            "Not exact after a crash",
            "Storm keeps this bolt's state in memory unless topology.state.provider is set, and applies a replayed tuple"
                    + " again. For state that survives and is exact, use a Java keyed step.");

    private final String id;
    private final String title;
    private final String icon;
    private final String takes;

    JavaType(String id, String title, String icon, String takes) {
        this.id = id;
        this.title = title;
        this.icon = icon;
        this.takes = takes;
    }

    @Override
    public About about() {
        return new About(
                id,
                title,
                this == SPOUT ? Role.SOURCE : Role.STEP,
                icon,
                takes,
                takes + ", from src/main/java or a library. "
                        + (this == BOLT ? RAW_BOLT_HELP : "What a replay does is up to its code."));
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return switch (this) {
            case SPOUT -> Optional.of(RAW_SPOUT);
            case BOLT -> Optional.empty();
            case WINDOWED_BOLT -> Optional.of(STORM_WINDOWS);
            case STATEFUL_BOLT -> Optional.of(STORM_STATE);
        };
    }

    @Override
    public List<Property> properties() {
        List<Property> particular = switch (this) {
            case SPOUT, BOLT -> List.of();
            case WINDOWED_BOLT -> List.of(WindowSpan.LENGTH, WindowSpan.SLIDE, KEY);
            case STATEFUL_BOLT -> List.of(KEY);
        };
        return Stream.of(
                        List.of(Recipe.CLASS),
                        particular,
                        List.of(streamTable(), Recipe.ARGUMENTS, Recipe.SETTERS, Recipe.OBJECTS, Recipe.FACTORY),
                        this == BOLT ? List.of(SystemInputs.TABLE) : List.<Property>of())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public Property streamTable() {
        return OutputStreamRow.JAVA_TABLE;
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(KEY)).filter(key -> !key.isEmpty());
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        for (Property span : List.of(WindowSpan.LENGTH, WindowSpan.SLIDE)) {
            if (values.isSet(span) && WindowSpan.of(values, span).isEmpty()) {
                fault.accept(span, "\"" + span.label() + "\" must be a time from 1ms to 12d, or a number of tuples");
            }
        }
        if (values.get(WindowSpan.LENGTH).isEmpty() && values.isSet(WindowSpan.SLIDE)) {
            fault.accept(WindowSpan.LENGTH, "A window that slides needs a length");
        }
        RecipeChecks.checkCard(values, fault);
    }

    @Override
    public boolean usesStormCheckpoints() {
        return this == STATEFUL_BOLT;
    }

    @Override
    public List<String> interfaces() {
        Stream<String> names = switch (this) {
            case SPOUT -> Stream.of("IRichSpout");
            case BOLT -> Stream.of("IRichBolt", "IBasicBolt", "IWindowedBolt", "IStatefulBolt");
            case WINDOWED_BOLT -> Stream.of("base.BaseWindowedBolt");
            case STATEFUL_BOLT -> Stream.of("IStatefulBolt", "IStatefulWindowedBolt");
        };
        return names.map(name -> "org.apache.storm.topology." + name).toList();
    }
}
