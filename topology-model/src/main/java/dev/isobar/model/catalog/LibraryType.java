package dev.isobar.model.catalog;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.model.catalog.LibraryTraits.Flag;
import dev.isobar.model.declaration.Addresses;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.SideEffects;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A type that one of a project's libraries declares. It is made from data alone, so none of the library's code runs until
 * the user asks for a preview, a build or a test of a connection.
 *
 * @param library the library's name, for the palette
 * @param ownProperties those whose values its class gets: all but the format's
 * @param outputs the rules for the fields of each stream that the class emits on
 */
public record LibraryType(
        About about,
        String library,
        EngineHost host,
        String className,
        List<Property> ownProperties,
        List<ValueRule> rules,
        Map<String, List<OutputRule>> outputs,
        Optional<LibraryConnection> connection,
        LibraryTraits traits)
        implements ComponentType {
    /** The spelling of a library's prefix, and of a name within the library. */
    public static final String WORD = "[a-z][a-z0-9-]{0,29}";

    private static final Pattern ID = Pattern.compile(WORD + "\\." + WORD);

    private static final Caveat LOSES = new Caveat(
            "A crash loses records",
            "Its records have no positions, so those that are under way when its worker dies are not read again.");
    private static final Caveat REPEATS =
            new Caveat("A crash may repeat rows", "A row that was written just before a failure is written again.");

    public LibraryType {
        ownProperties = List.copyOf(ownProperties);
        rules = List.copyOf(rules);
        outputs = Collections.unmodifiableMap(new LinkedHashMap<>(outputs));
    }

    /** Whether this is spelled as the id of a library's type, such as {@code acme.orders}. No built-in id has a dot. */
    public static boolean isId(String id) {
        return ID.matcher(id).matches();
    }

    /** The properties that a card gets from its format. */
    public static List<Property> formatProperties(Role role) {
        return LibraryFormat.properties(role);
    }

    @Override
    public List<Property> properties() {
        return Stream.of(
                        connectionType()
                                .map(type -> List.of(ConnectionType.CHOICE))
                                .orElse(List.of()),
                        ownProperties,
                        traits.has(Flag.FORMAT) ? formatProperties(about.role()) : List.<Property>of())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public Optional<Property> subject() {
        List<Property> ofServer = connection.map(LibraryConnection::connection).orElse(List.of());
        return ownProperties.stream()
                .filter(property -> !ofServer.contains(property))
                .findFirst()
                .or(ComponentType.super::subject);
    }

    @Override
    public CodeOrigin origin() {
        return CodeOrigin.LIBRARY;
    }

    @Override
    public List<String> streams(Values values) {
        List<String> streams = new ArrayList<>(outputs.keySet());
        timeField(values).ifPresent(field -> streams.add(LATE_STREAM));
        streams.add(ERRORS_STREAM);
        return streams;
    }

    @Override
    public Schema output(Schema input, Values values) {
        return output(DEFAULT_STREAM, input, values);
    }

    @Override
    public Schema output(String stream, Schema input, Values values) {
        List<OutputRule> ofStream = outputs.get(stream);
        return ofStream == null
                ? input
                : new Schema(ofStream.stream()
                        .flatMap(rule -> rule.fields(input, values).stream())
                        .toList());
    }

    @Override
    public Scaling scaling() {
        if (traits.has(Flag.SINGLE)) {
            return Scaling.SINGLE;
        }
        return host == EngineHost.STEP || host == EngineHost.LOOKUP ? Scaling.STATELESS : Scaling.PARTITIONED;
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return host.isStateful()
                ? Optional.of(values.names(JavaKeyedStepType.KEY))
                : traits.upsertKey().map(values::names).filter(key -> !key.isEmpty());
    }

    @Override
    public Optional<String> timeField(Values values) {
        return traits.has(Flag.EVENT_TIME) ? JavaKeyedStepType.TYPE.timeField(values) : Optional.empty();
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        StateSignature signature = host.isStateful()
                ? StateSignature.keyedBy(input, values.names(JavaKeyedStepType.KEY))
                        .with("event time", timeField(values).orElse(""))
                : StateSignature.EMPTY;
        for (Property property : traits.state()) {
            String label = "property " + property.key();
            signature = switch (property.kind()) {
                case INPUT_FIELDS, FIELDS ->
                    signature.with(
                            label,
                            StateSignature.of(new Schema(new OutputRule.Listed(property).fields(input, values))));
                case DURATION ->
                    signature.with(
                            label,
                            values.duration(property).map(StateSignature::of).orElse(""));
                default -> signature.with(label, values.resolved(property));
            };
        }
        return signature;
    }

    @Override
    public boolean mayHoldBackResults() {
        return traits.has(Flag.EVENT_TIME);
    }

    @Override
    public boolean hasPositions(Values values) {
        return traits.positions() != Source.Positions.NONE;
    }

    @Override
    public boolean confirmsToSenders() {
        return traits.has(Flag.CONFIRMS);
    }

    @Override
    public boolean isFinite(Values values) {
        return traits.has(Flag.FINITE);
    }

    /** Nothing promises that a step gives the same rows twice. */
    @Override
    public boolean answersCanChange(Values values) {
        return host == EngineHost.STEP || host == EngineHost.LOOKUP;
    }

    @Override
    public boolean isExact(Values values) {
        return traits.has(Flag.TRANSACTIONAL) || overwrites(values);
    }

    @Override
    public boolean needsOrder(Values values) {
        return traits.has(Flag.ORDERED) || overwrites(values);
    }

    @Override
    public boolean isFusible() {
        return false;
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return traits.caveat().or(() -> switch (about.role()) {
            case SOURCE -> Optional.of(LOSES).filter(unused -> !hasPositions(values));
            case SINK -> Optional.of(REPEATS).filter(unused -> !isExact(values));
            case STEP -> Optional.empty();
        });
    }

    @Override
    public Optional<ExternalService> service() {
        return connection.map(service -> service);
    }

    /** A sink with no address could write anywhere. */
    @Override
    public Optional<String> remoteTarget(Values values) {
        if (about.role() != Role.SINK) {
            return Optional.empty();
        }
        Predicate<Property> isAddress = property -> property.kind() == Property.Kind.ADDRESS && values.isSet(property);
        if (ownProperties.stream().noneMatch(isAddress)) {
            return Optional.of("wherever " + about.id() + " writes");
        }
        // The format's properties count too, since it may register a schema.
        return Optional.of(properties().stream()
                        .filter(isAddress)
                        .filter(address -> !Addresses.isOnThisMachine(address, values.text(address)))
                        .map(values::text)
                        .collect(joining(", ")))
                .filter(remote -> !remote.isEmpty());
    }

    @Override
    public SideEffects sideEffects(Values values) {
        return SideEffects.SERVICE;
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return traits.has(Flag.FORMAT) ? LibraryFormat.libraries(about.role(), values) : List.of();
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        for (ValueRule rule : rules) {
            Property property = rule.property();
            if (values.isSet(property)) {
                rule.fault(input, values)
                        .ifPresent(complaint -> fault.accept(property, "\"" + property.label() + "\" " + complaint));
            }
        }
        if (traits.has(Flag.FORMAT)) {
            LibraryFormat.check(about.role(), input, values, fault);
        }
        if (traits.has(Flag.EVENT_TIME)) {
            StatefulType.checkEventTime(JavaKeyedStepType.TIME, JavaKeyedStepType.LATENESS, input, values, fault);
        }
    }

    @Override
    public Optional<String> faultInStreams(Schema input, Values values) {
        for (String stream : outputs.keySet()) {
            List<Field> fields = output(stream, input, values).fields();
            Set<String> names = new HashSet<>();
            for (Field field : fields) {
                if (!names.add(field.name())) {
                    return Optional.of("It would emit two fields named " + field.name() + ". Rename one of them");
                }
                if (field.type() == Type.OBJECT) {
                    return Optional.of("It cannot pass on " + field.name() + ", whose type is object");
                }
            }
            if (fields.isEmpty()) {
                return Optional.of("Its stream " + stream + " has no fields");
            }
        }
        return Optional.empty();
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return new LibraryCode(this, input, values, code).write();
    }

    @Override
    public boolean readsInItsOwnWay(Property list) {
        return ownProperties.contains(list);
    }
}
