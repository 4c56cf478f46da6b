package dev.isobar.cluster.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.health.Verdict.Cause;
import java.util.Arrays;
import java.util.Optional;

/** Reads a moment's verdict, of which history keeps the cause and the blamed component. */
final class StoredVerdict {
    private StoredVerdict() {}

    static Verdict of(JsonNode moment) {
        if (!moment.has("cause")) {
            return ofWorkersAlone(moment);
        }
        Cause cause = Arrays.stream(Cause.values())
                .filter(known -> known.name().equals(moment.path("cause").asText()))
                .findFirst()
                .orElse(Cause.NO_EVIDENCE_YET);
        Optional<String> blamed = moment.optional("blamed").map(JsonNode::asText);
        return new Verdict(cause, blamed, describe(cause, blamed) + ".");
    }

    static String describe(Cause cause, Optional<String> blamed) {
        return cause.summary() + blamed.map(id -> ", at \"" + id + "\"").orElse("");
    }

    /** Earlier releases stored only whether the workers reported. */
    private static Verdict ofWorkersAlone(JsonNode moment) {
        Cause cause = switch (moment.path("status").asText()) {
            case "INACTIVE" -> Cause.DEACTIVATED;
            case "REBALANCING" -> Cause.REBALANCING;
            case "KILLED" -> Cause.KILLED;
            default ->
                switch (moment.path("health").asText()) {
                    case "UNSCHEDULED" -> Cause.NO_SLOT;
                    case "STARTING" -> Cause.STARTING;
                    case "SILENT", "RESTARTING" -> Cause.WORKER_DOWN;
                    case "CRASH_LOOP" -> Cause.CRASH_LOOP;
                    default -> Cause.PROGRESSING;
                };
        };
        return Verdict.of(
                cause,
                cause == Cause.PROGRESSING ? "Its workers reported. Progress was not judged." : cause.summary() + ".");
    }
}
