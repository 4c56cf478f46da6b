package dev.isobar.workflows.state;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.deployment.Resumption.Mode;
import java.util.Optional;

/**
 * The last run of a topology on one cluster, as it was last seen.
 *
 * @param id Storm's topology id, which also names its savepoint
 * @param acked whether it was seen to ack records, so that its store must hold state
 */
public record EarlierRun(String id, BuildState build, Completion course, boolean acked) {
    /** How far the run got. The constants' names are stored in run records, so they must not change. */
    public enum Completion {
        UNFINISHED,

        /** All its sources were seen to reach their end, so it left nothing to carry. */
        ENDED,

        /** It closed its windows early, or began to. They take no more records, so only another flush can follow it. */
        FLUSHED
    }

    /** A run that has just been submitted, and has no reading yet. */
    public static EarlierRun submitted(String id, Submission submission) {
        TopologyConfig config = submission.given();
        return new EarlierRun(id, BuildState.of(config), course(config, false), false);
    }

    public static EarlierRun of(TopologyReading reading) {
        return new EarlierRun(
                reading.summary().id(),
                BuildState.of(reading.config()),
                course(reading.config(), reading.ended()),
                reading.components().stream()
                        .anyMatch(component -> component.kind() == ComponentKind.SPOUT
                                && component.counts().acked().orElse(0) > 0));
    }

    private static Completion course(TopologyConfig config, boolean ended) {
        if (config.get(ConfigKeys.RESUME).equals(Optional.of(Mode.FLUSH.name()))) {
            return Completion.FLUSHED;
        }
        return ended ? Completion.ENDED : Completion.UNFINISHED;
    }

    public boolean ended() {
        return course == Completion.ENDED;
    }

    /** Whether the run left state that a later run can continue from, or would lose. */
    public boolean leftState() {
        return !ended() && (build.manifest().isPresent() || !build.uncarried().isEmpty());
    }
}
