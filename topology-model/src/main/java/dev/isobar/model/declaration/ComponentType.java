package dev.isobar.model.declaration;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The one declaration of a kind of spout or bolt. The palette, the inspector, the checks and the generator ask these
 * methods, and never which class implements them.
 */
public interface ComponentType extends MeaningRules, RenameRules {
    String DEFAULT_STREAM = "default";

    /** The stream of records that a component could not read or evaluate. */
    String ERRORS_STREAM = "errors";

    /** The stream of records that came after their window had closed. */
    String LATE_STREAM = "late";

    Schema ERRORS_SCHEMA = Schema.of(
            Field.of("component", Type.STRING),
            Field.of("source", Type.STRING),
            Field.of("line", Type.LONG),
            Field.of("error", Type.STRING),
            Field.of("record", Type.STRING));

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

    /** The properties that a new card leaves for the user to fill in, although a file that omits them gets their defaults. */
    default List<Property> blankWhenNew() {
        return List.of();
    }

    /** The property that its card shows: what it reads, writes or does, and not the server where that is. */
    default Optional<Property> subject() {
        return properties().stream().findFirst();
    }

    /** The property that says how long its windows are, which its card shows too. */
    default Optional<Property> windowProperty(Values values) {
        return Optional.empty();
    }

    default EngineHost host() {
        return switch (about().role()) {
            case SOURCE -> EngineHost.SOURCE;
            case STEP -> EngineHost.STEP;
            case SINK -> EngineHost.SINK;
        };
    }

    default CodeOrigin origin() {
        return CodeOrigin.BUILT_IN;
    }

    /** Present for a type that only stands in for one that is not at hand. Its card cannot be checked or run. */
    default Optional<String> whyUnavailable() {
        return Optional.empty();
    }

    /** The table in which the user lists its streams, where only the user's code knows them. */
    default Optional<Property> listedStreams() {
        return Optional.empty();
    }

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

    /**
     * Whether its inputs may differ in their fields, as a join's do. {@link InputSides} then gives all their schemas,
     * and {@code input} is the first.
     */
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

    /**
     * The fields by which it keeps state, if it does. All tuples with one key must then reach one task. An empty list
     * means a single key for all tuples.
     */
    default Optional<List<String>> stateKey(Values values) {
        return Optional.empty();
    }

    /** The settings that cannot change without losing its checkpoints. The generator adds the type's id. */
    default StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY;
    }

    /** For a stateful step, the field that holds its event time. Empty where it goes by the time of arrival. */
    default Optional<String> timeField(Values values) {
        return Optional.empty();
    }

    /** Whether it is a windowed step with only one window, which the end of the input closes. */
    default boolean takesWholeInput(Values values) {
        return false;
    }

    /** Whether it can hold back results until a window closes or a timer fires, so that a flush releases them. */
    default boolean mayHoldBackResults() {
        return host() == EngineHost.WINDOWED_STEP;
    }

    /** Whether it drops a tuple that repeats an earlier one. It must then be able to tell a replay from a duplicate. */
    default boolean dropsDuplicates() {
        return false;
    }

    /** Whether it is a raw bolt whose state Storm itself checkpoints. */
    default boolean usesStormCheckpoints() {
        return false;
    }

    /** Whether it is a source whose records have positions, from which it goes on after a crash. */
    default boolean hasPositions(Values values) {
        return false;
    }

    /** Whether it is a source that tells senders when their records are acked, and relies on them to send the others again. */
    default boolean confirmsToSenders() {
        return false;
    }

    /** Whether it is a source that can give all its records again at any time, as a file can and a topic cannot. */
    default boolean keepsWholeInput(Values values) {
        return false;
    }

    /** Whether it is a step that may give a different result when a tuple is replayed, as a lookup may. */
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

    /** Whether it is a sink that must write a key's rows in their order. */
    default boolean needsOrder(Values values) {
        return overwrites(values);
    }

    /** For a sink, the fields whose rows must be written in their order: its upsert key, or a message's key. */
    default List<String> orderKey(Values values) {
        return upsertKey(values);
    }

    /** For a sink, the fields that it writes beside a message, such as its key. The message's schema need not have them. */
    default List<String> besideMessage(Values values) {
        return List.of();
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

    /** Reports errors that are particular to this type. It is called only once each property is valid for its kind. */
    default void check(Schema input, Values values, BiConsumer<Property, String> fault) {}

    /** An error in the fields that it would emit, which belongs to no one property. Asked only if {@link #check} finds none. */
    default Optional<String> faultInStreams(Schema input, Values values) {
        return Optional.empty();
    }

    /** A Java expression that makes what its {@link #host} runs, such as a {@code Source} or a {@code Step}. */
    String code(Schema input, Values values, Code code);

    /**
     * Whether it can share a bolt with its neighbours. It must have no state and never wait, which own code cannot
     * promise.
     */
    default boolean isFusible() {
        return scaling() == Scaling.STATELESS && host() == EngineHost.STEP && !origin().isOwnCode();
    }

    /** The libraries that its code needs in the topology's jar. */
    default List<MavenArtifact> libraries(Values values) {
        return List.of();
    }

    /** The database, broker or server that it talks to, if any. */
    default Optional<ExternalService> service() {
        return Optional.empty();
    }

    /** Present if it has the property {@link ConnectionType#CHOICE}. */
    default Optional<ConnectionType> connectionType() {
        return service().flatMap(ExternalService::namedAs);
    }

    /** The address that a sink writes to, unless its spelling shows that it is on this machine. No name is looked up. */
    default Optional<String> remoteTarget(Values values) {
        Stream<Property> registry = Stream.of(SchemaFile.REGISTRY).filter(values::isSet);
        return Stream.concat(service().map(ExternalService::address).stream(), registry)
                .filter(address ->
                        about().role() == Role.SINK && !Addresses.isOnThisMachine(address, values.text(address)))
                .map(values::text)
                .reduce((first, second) -> first + " and " + second);
    }

    default SideEffects sideEffects(Values values) {
        return service().isPresent() ? SideEffects.SERVICE : SideEffects.NONE;
    }

    /** For a card that reads records from files, how it reads them. */
    default Optional<RecordFile> recordFile(Values values) {
        return Optional.empty();
    }

    /** Whether it is a sink whose {@link #code} makes a {@code ReadableSink}, so that its results can be shown. */
    default boolean isReadable() {
        return false;
    }

    /** Whether it is a sink whose results are in its worker's log. */
    default boolean writesToLog() {
        return false;
    }

    /** Whether it serves a web page, whose link its task leaves beside the worker's log. */
    default boolean servesPage() {
        return false;
    }

    /** Whether the cluster needs a DRPC server to run it. */
    default boolean needsDrpcServer() {
        return false;
    }
}
