package dev.isobar.workflows.doctor;

import dev.isobar.cluster.doctor.DrawingFacts;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Component;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.Edit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Connects the doctor to drawings: the facts that it uses about a drawing, and the edit that applies its sizing. */
public final class DoctorDrawings {
    private DoctorDrawings() {}

    /** From the plan that a topology of Isobar's carries. */
    public static DrawingFacts of(TopologyConfig config) {
        Map<String, DrawingFacts.ComponentFacts> parts = new HashMap<>();
        for (Plan.Card card :
                config.plan().flatMap(Plan::parse).map(Plan::cards).orElse(List.of())) {
            Double rate = card.rate();
            OptionalDouble offered = rate != null && rate > 0 ? OptionalDouble.of(rate) : OptionalDouble.empty();
            Catalog.BUILT_IN.find(card.type()).ifPresent(type -> {
                boolean single = type.scaling() == ComponentType.Scaling.SINGLE;
                parts.put(card.id(), new DrawingFacts.ComponentFacts(work(type), single, offered));
            });
        }
        return new DrawingFacts(parts);
    }

    /** One undo step. A component keeps the tasks that were set for it while they are enough. */
    public static Edit resize(Map<String, Integer> executors) {
        return new Edit(
                "Change executors",
                topology -> topology.withComponents(topology.components().stream()
                        .map(card -> executors.containsKey(card.id()) ? resized(card, executors.get(card.id())) : card)
                        .toList()));
    }

    private static Component resized(Component card, int executors) {
        return card.withParallelism(
                executors,
                card.tasks().stream().filter(tasks -> tasks >= executors).findFirst());
    }

    private static DrawingFacts.Work work(ComponentType type) {
        return switch (type.host()) {
            case KEYED_STEP, WINDOWED_STEP, SINK -> DrawingFacts.Work.BATCHED;
            case LOOKUP -> DrawingFacts.Work.QUEUED;
            case SOURCE, STEP, NONE -> DrawingFacts.Work.INLINE;
        };
    }
}
