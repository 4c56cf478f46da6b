package dev.isobar.cluster.counting;

import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.components.probe.protocol.FusedStepError;
import dev.isobar.components.probe.protocol.StreamNames;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Splits the reading of a fused bolt into one for each step. Storm counts by bolt, so every step gets the bolt's
 * counts; only errors, rejected records and streams that leave the bolt are a step's own. Each wire gets its drawn
 * grouping.
 */
public final class ChainReadings {
    private ChainReadings() {}

    public static TopologyReading of(TopologyReading inStorm) {
        Chains chains = Chains.of(inStorm.config());
        RegroupedWires regrouped = RegroupedWires.of(inStorm.config());
        if (chains.isEmpty() && regrouped.isEmpty()) {
            return inStorm;
        }
        return new TopologyReading(
                inStorm.summary(),
                inStorm.takenAt(),
                inStorm.config(),
                inStorm.components().stream()
                        .flatMap(bolt -> chains.steps(bolt.id()).map(step -> step(chains, bolt, step)))
                        .toList(),
                regrouped.asDrawn(chains.drawn(inStorm.wires())),
                inStorm.workers().stream().map(worker -> worker(chains, worker)).toList());
    }

    private static ComponentReading step(Chains chains, ComponentReading bolt, String id) {
        Map<String, Counts> outputs = new HashMap<>();
        bolt.outputs().forEach((stream, counts) -> {
            StreamId drawn = chains.drawn(new StreamId(bolt.id(), stream));
            if (drawn.component().equals(id)) {
                outputs.put(drawn.stream(), counts);
            }
        });
        Map<StreamId, Counts> inputs = new HashMap<>();
        chains.input(id)
                .ifPresentOrElse(
                        inside -> inputs.put(inside.from(), Counts.UNKNOWN),
                        () -> bolt.inputs().forEach((stream, counts) -> inputs.put(chains.drawn(stream), counts)));
        return new ComponentReading(
                id,
                bolt.kind(),
                bolt.executors(),
                bolt.tasks(),
                bolt.counts(),
                outputs,
                inputs,
                bolt.executorReadings(),
                bolt.allErrors().stream()
                        .flatMap(error -> errorOfStep(chains, id, bolt.id(), error).stream())
                        .toList(),
                bolt.rejected().isPresent() && chains.isFused(bolt.id())
                        ? OptionalLong.of(outputs.getOrDefault(StreamNames.ERRORS, Counts.UNKNOWN)
                                .emitted()
                                .orElse(0))
                        : bolt.rejected(),
                bolt.ended());
    }

    /**
     * The error, if it belongs to this step. An error with no marker, such as running out of memory, is the first
     * step's.
     */
    private static Optional<ReportedError> errorOfStep(Chains chains, String step, String bolt, ReportedError error) {
        Optional<FusedStepError> marked = FusedStepError.in(error.stackTrace())
                .filter(fused -> chains.chain(bolt).contains(fused.step()));
        if (marked.isEmpty()) {
            return Optional.of(error).filter(unused -> step.equals(bolt));
        }
        return marked.filter(fused -> fused.step().equals(step))
                .map(fused ->
                        new ReportedError(error.time(), fused.stackTrace(), error.worker(), error.acknowledged()));
    }

    private static WorkerReading worker(Chains chains, WorkerReading worker) {
        Map<String, Integer> tasks = new HashMap<>();
        worker.tasks().forEach((bolt, count) -> chains.steps(bolt).forEach(step -> tasks.put(step, count)));
        return new WorkerReading(worker.worker(), worker.uptime(), tasks);
    }
}
