package dev.isobar.cluster.vitals;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The probe's view of a topology over its last few seconds.
 *
 * @param components by id; one that has not reported twice yet is left out
 */
public record Vitals(Map<String, ComponentVitals> components, List<WorkerVitals> workers) {
    public Optional<ComponentVitals> component(String id) {
        return Optional.ofNullable(components.get(id));
    }

    public ComponentProgress progress(String id) {
        return component(id).map(ComponentVitals::progress).orElse(ComponentProgress.NONE);
    }
}
