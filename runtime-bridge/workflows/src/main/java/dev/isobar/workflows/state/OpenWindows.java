package dev.isobar.workflows.state;

import dev.isobar.api.Notes;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.ScriptType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The cards whose windows or timers a stop leaves open: they are in the checkpoints, and their results in no sink.
 *
 * @param counted whether their tasks have said that they hold something; otherwise they only may
 * @param obstacle why a flush cannot close them, if it cannot
 */
public record OpenWindows(List<String> cards, boolean counted, Optional<String> obstacle) {
    public static final OpenWindows NONE = new OpenWindows(List.of(), false, Optional.empty());

    /** The cards that may have open windows or timers, judged by their types. */
    public static OpenWindows of(TopologyReading reading) {
        TopologyConfig config = reading.config();
        if (reading.ended() || BuildState.of(config).manifest().isEmpty()) {
            return NONE;
        }
        return new OpenWindows(
                BuildState.cardsIn(config.plan(), ComponentType::mayHoldBackResults), false, obstacleIn(config));
    }

    /**
     * The cards that do have them, by the notes that their tasks write beside the workers' logs in the sandbox. It
     * reads the disk.
     */
    public static OpenWindows of(TopologyReading reading, Path workerLogs) throws IOException {
        List<String> cards = new ArrayList<>();
        for (String card : of(reading).cards()) {
            if (notes(reading, card, workerLogs).stream().anyMatch(entries -> !entries.equals("0"))) {
                cards.add(card);
            }
        }
        return new OpenWindows(List.copyOf(cards), true, obstacleIn(reading.config()));
    }

    private static List<String> notes(TopologyReading reading, String card, Path workerLogs) throws IOException {
        List<String> notes = new ArrayList<>();
        int tasks = reading.component(card).map(ComponentReading::tasks).orElse(0);
        for (int task = 0; task < tasks; task++) {
            Notes.newest(workerLogs, card + "#" + task).ifPresent(notes::add);
        }
        return notes;
    }

    /** Why a run of this config cannot be flushed, if it cannot. */
    public static Optional<String> obstacleIn(TopologyConfig config) {
        BuildState build = BuildState.of(config);
        if (build.manifest().isEmpty()) {
            return Optional.of("It has no checkpoints that outlive it, so it cannot be flushed.");
        }
        if (!config.tracksAcks()) {
            return Optional.of("With no ackers nothing tells when a flush is done, so it cannot be flushed.");
        }
        return BuildState.cardsIn(config.plan(), type -> type == JavaType.SPOUT || type == ScriptType.SPOUT).stream()
                .findFirst()
                .map(spout -> spout + " is a plain Storm spout, which Isobar cannot end, so it cannot be flushed.");
    }

    public boolean isEmpty() {
        return cards.isEmpty();
    }

    public boolean canBeFlushed() {
        return !isEmpty() && obstacle.isEmpty();
    }

    /** Empty where there are none. */
    public String sentence() {
        if (isEmpty()) {
            return "";
        }
        return (counted ? "The open windows of %s are kept" : "Any open windows and timers of %s are kept")
                        .formatted(Handover.list(cards))
                + ", and their results are not written."
                + obstacle.map(why -> " " + why).orElse("");
    }
}
