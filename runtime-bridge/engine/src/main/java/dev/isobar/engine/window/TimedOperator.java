package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.window.Windowing;
import dev.isobar.engine.host.RecordId;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One task of a step that holds rows back until time has passed them: a window, or a keyed step with timers. Its results are
 * records of a split of its own. They stay in its state, and come out the same after a crash, until they are released.
 */
public interface TimedOperator {
    /**
     * A result. One on the errors stream has a reason and a record's text as its values.
     *
     * @param branch tells apart the results of one position
     * @param origin the record that was rejected, if any
     */
    record Emission(
            String stream,
            List<@Nullable Object> values,
            long position,
            long branch,
            int keyGroup,
            long fingerprint,
            @Nullable Origin origin) {}

    /** How it tells the time of a row. Results fall due only at multiples of its slide. */
    Windowing windowing();

    long timeOf(Row row, long now) throws BadValueException;

    /** The watermark from which a row of this time is late. */
    long deadline(long time);

    /** The watermark up to which it has closed. */
    long closed();

    /** The values for the late stream, if it has one. */
    Optional<List<@Nullable Object>> late(Row row);

    void add(Row row, long time, RecordId id) throws BadValueException;

    /** Notes that the input was flowing at this time, to any task. */
    default void watchedAt(long time) {}

    /** No row before this time is to come. After an outage of the user's code it is called again. */
    void closeUntil(long watermark, long now) throws IOException;

    /** The input has ended. */
    void closeAll(long now) throws IOException;

    /** The first position after this one that has results. */
    OptionalLong positionAfter(long position);

    Iterator<Emission> results(long position);

    /** The results before this position are acked, and can be forgotten. {@link Mark#ENDED} stands for all there are so far. */
    void releaseBefore(long position);

    /** No result before this position is unreleased or still to come. It is {@link Mark#ENDED} once all is done. */
    long ackedPrefix();

    /** For the timestamp fields of its results, the least value that one past the acked prefix can have. */
    default Map<String, Long> promises() {
        return Map.of();
    }

    /** How many entries a flush would give results of. */
    long held();
}
