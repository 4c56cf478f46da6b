package dev.isobar.model.flux;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Settings;
import java.util.Optional;

/** The resources that every Flux can set on a spout or bolt. The other keys of a component's config need Storm 3. */
enum FluxResources {
    ON_HEAP("onHeapMemoryLoad", Settings.HEAP_MEGABYTES),
    /** Flux applies it only together with the heap. */
    OFF_HEAP("offHeapMemoryLoad", "topology.component.resources.offheap.memory.mb"),
    CPU("cpuLoad", Settings.CPU_PERCENT);

    final String inFlux;
    final String inConfig;

    FluxResources(String inFlux, String inConfig) {
        this.inFlux = inFlux;
        this.inConfig = inConfig;
    }

    /** Its value, if the config has one that Flux can take. */
    Optional<ConfigValue> in(Settings config) {
        return config.get(inConfig)
                .filter(value -> (value instanceof ConfigValue.Whole whole
                                && whole.number() >= 0
                                && whole.number() <= Integer.MAX_VALUE)
                        || (value instanceof ConfigValue.Text text
                                && ParallelismField.parameterIn(text.text()).isPresent()))
                .filter(value -> this != OFF_HEAP || ON_HEAP.in(config).isPresent());
    }
}
