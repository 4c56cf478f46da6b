package dev.isobar.model.declaration;

import dev.isobar.model.schema.Field;
import dev.isobar.model.schema.FieldType;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;

/** The one declaration of a kind of spout or bolt. */
public interface ComponentType extends MeaningRules {
    String DEFAULT_STREAM = "default";

    /** The stream of records that a component could not read or evaluate. */
    String ERRORS_STREAM = "errors";

    Schema ERRORS_SCHEMA = Schema.of(
            Field.of("component", FieldType.STRING),
            Field.of("source", FieldType.STRING),
            Field.of("line", FieldType.LONG),
            Field.of("error", FieldType.STRING),
            Field.of("record", FieldType.STRING));

    /** A source is a spout; steps and sinks are bolts. */
    enum Role {
        SOURCE,
        STEP,
        SINK
    }

    enum Scaling {
        /** Holds no state, so it gets spare tasks for a rebalance to use. */
        STATELESS,
        /** Each task owns a share of the input or of the keys. */
        PARTITIONED,
        /** Never more than one task. */
        SINGLE
    }

    /**
     * How a type is named and shown.
     *
     * @param id its spelling in the topology file
     * @param icon an Ikonli literal from the Feather pack
     * @param summary one line for the palette
     * @param help what it does, and what a replay does to its results
     */
    record About(String id, String name, Role role, String icon, String summary, String help) {}

    About about();

    List<Property> properties();

    /** The streams that it emits, in the order of its ports. */
    default List<String> streams(Values values) {
        return about().role() == Role.SINK ? List.of(ERRORS_STREAM) : List.of(DEFAULT_STREAM, ERRORS_STREAM);
    }

    /** The fields of each of its streams but {@code errors}. */
    default Schema output(Schema input, Values values) {
        return input;
    }

    /** For a type whose streams differ in their fields. */
    default Schema output(String stream, Schema input, Values values) {
        return output(input, values);
    }

    /** Whether its inputs may differ in their fields. It finds them all with {@link InputSides}; its input is the first. */
    default boolean hasSides() {
        return false;
    }

    /** Whether it names the receiving task for each tuple of this stream. */
    default boolean isDirect(String stream, Values values) {
        return false;
    }

    default Scaling scaling() {
        return Scaling.PARTITIONED;
    }

    /** The fields by which it keeps state, if it does. All tuples with one key must then reach one task: with no fields, all tuples. */
    default Optional<List<String>> stateKey(Values values) {
        return Optional.empty();
    }

    /**
     * The settings that its checkpoints cannot follow a change of, each by a label that fits "its ... was". They travel in
     * the topology's config, so they must hold no secret's value. Its type is added to them. Text that may be a
     * parameter is kept as written, so that an export can still take it as an argument.
     */
    default Map<String, String> signature(Schema input, Values values) {
        return Map.of();
    }

    /** Whether it is a source whose records have positions, from which it goes on after a crash. */
    default boolean hasPositions(Values values) {
        return false;
    }

    /** Whether it is a source that can give all its records again at any time, as a file can and a topic cannot. */
    default boolean keepsWholeInput() {
        return false;
    }

    /** Whether it is a step that may give a replay another answer. */
    default boolean answersCanChange(Values values) {
        return false;
    }

    /** Whether it is a sink that, with checkpoints, writes each row once whatever fails. */
    default boolean isExact(Values values) {
        return false;
    }

    /** For a sink, the fields by which a row replaces an earlier one; none where every row is added. */
    default List<String> upsertKey(Values values) {
        return stateKey(values).orElse(List.of());
    }

    /** Whether it is a sink in which a row replaces an earlier one. With no upsert key, each replaces all before it. */
    default boolean overwrites(Values values) {
        return about().role() == Role.SINK && !upsertKey(values).isEmpty();
    }

    /** Whether it is a sink whose readers go by the order of a key's rows. */
    default boolean needsOrder(Values values) {
        return overwrites(values);
    }

    /** For a sink, the fields whose rows must be written in their order: its upsert key, or a message's key. */
    default List<String> orderKey(Values values) {
        return upsertKey(values);
    }

    /** Whether it is a source whose input comes to an end. */
    default boolean isFinite(Values values) {
        return false;
    }

    /** What a crash costs, for a type that cannot keep results exact. */
    default Optional<Caveat> caveat(Values values) {
        return Optional.empty();
    }

    /** The records per second that a source is set to give, over all its executors, where that is steady. */
    default OptionalDouble offeredRate(Values values) {
        return OptionalDouble.empty();
    }

    /** Reports what else is wrong. It is called only once each property is sound for its kind. */
    default void check(Schema input, Values values, BiConsumer<Property, String> fault) {}

    /** A Java expression that makes its {@code Source}, {@code Step} or {@code Sink}. */
    String code(Schema input, Values values, Code code);

    /** The interface in {@code step} that its code makes. The class that hosts it in Storm is named after that. */
    default String contract() {
        return switch (about().role()) {
            case SOURCE -> "Source";
            case STEP -> "Step";
            case SINK -> "Sink";
        };
    }

    /** Whether it can share a bolt with its neighbours: a built-in step that neither remembers nor waits for a service. */
    default boolean isFusible() {
        return scaling() == Scaling.STATELESS && contract().equals("Step");
    }

    /** For a type whose libraries depend on its properties. */
    default List<String> libraries(Values values) {
        return libraries();
    }

    /** The libraries that its code needs in the topology's jar, each named by one of its classes. */
    default List<String> libraries() {
        return List.of();
    }
}
