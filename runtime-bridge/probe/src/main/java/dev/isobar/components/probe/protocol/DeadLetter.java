package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One line of a worker's dead letters. Earlier releases wrote only the first five or six parts.
 *
 * @param source with {@code line}, where the source's record was read
 * @param record the rejected tuple as JSON, or the text that a source could not decode
 * @param id the same whenever this card rejects this tuple
 * @param time in epoch milliseconds
 * @param split with {@code position}, the source's record; null if it has no identity
 * @param content what a re-drive needs, which only workers read; null if the letter cannot be re-driven
 */
public record DeadLetter(
        String component,
        String source,
        long line,
        String error,
        String record,
        @MayBeMissing @Nullable String id,
        @MayBeMissing @Nullable Long time,
        @MayBeMissing @Nullable Long split,
        @MayBeMissing @Nullable Long position,
        @MayBeMissing @Nullable String content) {
    /** Ends in .log, because Storm's log viewer serves only a few file extensions. */
    public static final String FILE_NAME = "dead-letters.log";

    /** Why an upsert sink rejects a re-driven record that may not overwrite. */
    public static final String ROW_EXISTS = "the sink already has a row with this key, which may be newer";

    public static DeadLetter parse(String line) throws IOException {
        return RecordJson.read(line, DeadLetter.class, 1);
    }
}
