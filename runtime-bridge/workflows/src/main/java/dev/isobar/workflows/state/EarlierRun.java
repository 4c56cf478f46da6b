package dev.isobar.workflows.state;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.Resumption.Mode;
import java.util.Optional;

/**
 * The last run of a topology on one cluster, as it was last seen.
 *
 * @param id Storm's, which also names its savepoint
 * @param ended whether all its sources were seen to reach their end, so that it left nothing to carry
 * @param acked whether it was seen to ack records, so that its store must hold state
 */
public record EarlierRun(String id, BuildState build, boolean ended, boolean acked) {
    /** One that has not been read yet. */
    public static EarlierRun submitted(String id, Submission submission) {
        return new EarlierRun(id, BuildState.of(submission), false, false);
    }

    public static EarlierRun of(TopologyReading reading) {
        // The spouts of a flush end without having read all their input.
        boolean flush = reading.config().get(Resumption.MODE).equals(Optional.of(Mode.FLUSH.name()));
        return new EarlierRun(
                reading.summary().id(),
                BuildState.of(reading.config()),
                reading.ended() && !flush,
                reading.components().stream()
                        .anyMatch(component -> component.kind() == ComponentKind.SPOUT
                                && component.counts().acked().orElse(0) > 0));
    }

    /** Whether a later run has something of it to go on from, or to lose. */
    public boolean leftState() {
        return !ended && (build.manifest().isPresent() || !build.uncarried().isEmpty());
    }
}
