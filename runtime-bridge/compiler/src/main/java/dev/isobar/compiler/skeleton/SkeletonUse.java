package dev.isobar.compiler.skeleton;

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

/**
 * A card or a wire whose code builds on a generated base.
 *
 * @param topology the name of the topology that it is in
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
        return uses;
    }
}
