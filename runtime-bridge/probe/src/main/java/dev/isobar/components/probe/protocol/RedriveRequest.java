package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks a running topology to send dead letters through again. It travels as one of the topology's credentials, which Storm
 * neither shows nor logs. The next request replaces it.
 *
 * @param id a random name, which the {@link RedriveReport} repeats once the request is answered
 */
public record RedriveRequest(String id, List<Letter> letters) {
    public static final String CREDENTIAL = "isobar.redrive";

    /** Half of what Nimbus takes in one request, and of what ZooKeeper keeps in one node. */
    public static final int MAX_BYTES = 512 << 10;

    /** A letter with more content than this fits in no request. */
    public static final int MAX_CONTENT_CHARS = 400_000;

    private static final int VERSION = 1;

    /**
     * What a worker needs of a {@link DeadLetter}, which the run {@code run} wrote.
     *
     * @param overwrites true if its record may replace a row of an upsert sink
     */
    public record Letter(
            String id,
            String run,
            String component,
            String source,
            long line,
            long split,
            long position,
            String content,
            @MayBeMissing @Nullable Boolean overwrites) {
        public static Letter parse(String json) throws IOException {
            return RecordJson.read(json, Letter.class, VERSION);
        }

        public String json() {
            return RecordJson.write(this, VERSION);
        }

        public Letter withContent(String other) {
            return new Letter(id, run, component, source, line, split, position, other, overwrites);
        }
    }

    public static RedriveRequest parse(String json) throws IOException {
        return RecordJson.read(json, RedriveRequest.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
