package dev.isobar.compiler.skeleton;

import dev.isobar.api.Field;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A card or a wire whose code builds on a generated base.
 *
 * @param topology the name of the topology that it is in
 * @param input the fields that reach it
 * @param skeleton typed for the fields that reach every card of the topology that has this code
 * @param typedFor gives its skeleton for other input fields. A grouping reads its fields by position, so its own stays
 */
record SkeletonUse(String topology, Place place, Schema input, Skeleton skeleton, Function<Schema, Skeleton> typedFor) {
    static List<SkeletonUse> in(CheckedTopology checked) throws IOException {
        String name = checked.topology().name();
        List<SkeletonUse> uses = new ArrayList<>();
        for (CheckedComponent card : checked.components().values()) {
            Optional<Skeleton> skeleton = Skeleton.of(checked, card);
            if (skeleton.isPresent() && skeleton.get().isInUse()) {
                SkeletonStreams streams = SkeletonStreams.of(checked, card);
                uses.add(new SkeletonUse(
                        name,
                        new Place.AtComponent(card.id()),
                        streams.input(),
                        skeleton.get(),
                        input -> Skeleton.of(checked, card, () -> new SkeletonStreams(input, streams.outputs()))
                                .orElseThrow()));
            }
        }
        for (Wire wire : checked.topology().wires()) {
            Optional<Skeleton> skeleton = Skeleton.of(checked, wire);
            if (skeleton.isPresent() && skeleton.get().isInUse()) {
                uses.add(new SkeletonUse(
                        name,
                        new Place.AtWire(wire.id()),
                        checked.schema(wire).orElse(Schema.EMPTY),
                        skeleton.get(),
                        input -> skeleton.get()));
            }
        }
        return uses.stream().map(use -> use.typedForAll(use.sharers(uses))).toList();
    }

    /** The uses of the same file, among them this one. */
    List<SkeletonUse> sharers(List<SkeletonUse> uses) {
        return uses.stream()
                .filter(use -> use.skeleton.file().equals(skeleton.file()))
                .toList();
    }

    boolean isWired() {
        return !input.fields().isEmpty();
    }

    private SkeletonUse typedForAll(List<SkeletonUse> sharers) {
        List<Schema> inputs = sharers.stream()
                .filter(SkeletonUse::isWired)
                .map(SkeletonUse::input)
                .distinct()
                .toList();
        return inputs.isEmpty() || inputs.equals(List.of(input))
                ? this
                : new SkeletonUse(topology, place, input, typedFor.apply(SkeletonStreams.inAll(inputs)), typedFor);
    }

    /** The first field of another use's input that the code seems to read, and that is {@code missing} here. */
    Optional<String> firstRead(SkeletonUse other, Predicate<Field> missing) throws IOException {
        List<Field> lacking = other.input.fields().stream().filter(missing).toList();
        if (lacking.isEmpty() || !isWired()) {
            return Optional.empty();
        }
        String code = GeneratedFile.read(skeleton.file());
        return lacking.stream()
                .map(Field::name)
                .filter(field -> Pattern.compile("\\binput\\." + Pattern.quote(Field.nameFor(field)) + "\\b")
                        .matcher(code)
                        .find())
                .findFirst();
    }

    /** Whether a field of this name and type reaches it. */
    boolean gets(Field field) {
        return input.field(field.name()).map(Field::type).equals(Optional.of(field.type()));
    }
}
