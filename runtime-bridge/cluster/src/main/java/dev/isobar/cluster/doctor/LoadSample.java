package dev.isobar.cluster.doctor;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.vitals.SplitLag;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The part that the doctor keeps of one {@link LiveTopology}.
 *
 * @param second the topology's uptime, which is Nimbus's clock
 * @param lags in records, of the sources that count it so
 * @param rates empty unless the topology is active, warm and fully reported
 */
record LoadSample(
        long second,
        Map<String, Totals> totals,
        Map<String, ComponentRates> rates,
        Map<String, Long> lags,
        List<WorkerVitals> workers) {
    /** Until then, a worker loads classes and its spouts make up for lost time. */
    private static final long WARM_SECONDS = 10;

    static LoadSample of(LiveTopology live) {
        Map<String, Totals> totals = new HashMap<>();
        Map<String, ComponentRates> rates = new HashMap<>();
        Map<String, Long> lags = new HashMap<>();
        boolean steady = live.reading().summary().status() == TopologyStatus.ACTIVE
                && live.workersAreUp()
                && age(live) >= WARM_SECONDS
                && live.components().stream()
                        .allMatch(component -> component.rates().throughput().isPresent());
        for (LiveComponent component : live.components()) {
            totals.put(component.id(), Totals.of(component.reading().counts()));
            live.vitals().stream()
                    .flatMap(all -> all.progress(component.id()).splits().stream())
                    .filter(split -> split.unit() == SplitLag.Unit.RECORDS)
                    .forEach(split -> lags.merge(component.id(), split.lag(), Long::sum));
            if (steady) {
                rates.put(
                        component.id(),
                        ComponentRates.of(component, live.vitals().flatMap(all -> all.component(component.id()))));
            }
        }
        return new LoadSample(
                live.reading().summary().uptime().toSeconds(),
                totals,
                rates,
                lags,
                live.vitals().map(Vitals::workers).orElse(List.of()));
    }

    /** The seconds that the youngest executor had run at its last report. */
    static long age(LiveTopology live) {
        return live.components().stream()
                .flatMap(component -> component.reading().executorReadings().stream())
                .mapToLong(executor -> executor.uptime().orElse(Duration.ZERO).toSeconds())
                .min()
                // Without the components' pages, only the workers' uptime is known.
                .orElseGet(() -> live.reading().workers().stream()
                        .mapToLong(
                                worker -> worker.uptime().orElse(Duration.ZERO).toSeconds())
                        .min()
                        .orElse(0));
    }

    boolean isSteady() {
        return !rates.isEmpty();
    }

    Totals totals(String component) {
        return totals.getOrDefault(component, Totals.ZERO);
    }
}
