package dev.isobar.components.probe.protocol;

import java.io.IOException;
import java.util.List;

/**
 * What a deployment has re-driven, as its checkpoint has it. The desktop may not reach the state store, so a worker keeps
 * this copy beside its log.
 *
 * @param revision rises with each change of the checkpoint, to tell which worker's copy is the latest
 * @param writtenAt in epoch milliseconds, which decides between copies of one revision
 * @param answered the ids of the latest requests that this worker has dealt with
 * @param refused the letters that this worker was asked for and did not take
 */
public record RedriveReport(
        long revision,
        long writtenAt,
        RunAncestry ancestry,
        List<Taken> taken,
        List<String> answered,
        List<Refused> refused) {
    /** Ends in .log, because Storm's log viewer serves only a few file extensions. */
    public static final String FILE_NAME = "redrives.log";

    private static final int VERSION = 1;

    /**
     * A letter that is never taken again.
     *
     * @param position that of its record in the split of re-driven records
     * @param doneIn the run in which that record was acked; empty until then
     * @param obstacle why this build cannot send it, if so
     */
    public record Taken(String letter, long position, String doneIn, String obstacle) {}

    /** {@code undecodable} is whether its source has tried it again, and {@code reason} is then what is wrong with it now. */
    public record Refused(String letter, String reason, boolean undecodable) {}

    public static RedriveReport parse(String json) throws IOException {
        return RecordJson.read(json, RedriveReport.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
