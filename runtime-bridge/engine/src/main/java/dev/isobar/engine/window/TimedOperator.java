package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.Span;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.engine.host.RecordId;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One task of a step that holds rows until time has passed them: a window, a join, or a keyed step with timers. Its results are the
 * records of a split of its own. They stay in the state until they are acked and released, so they come out the same after
 * a crash.
 */
public interface TimedOperator {
    /**
     * A result. On the errors stream, its values are a reason and the record's text.
     *
     * @param branch tells apart the results at one position
     * @param origin the origin of the rejected record, or null for a normal result
     * @param madeFrom covers the {@linkplain #placeOf places} of the rows that it comes from
     */
    record Emission(
            String stream,
            List<@Nullable Object> values,
            long position,
            long branch,
            int keyGroup,
            long fingerprint,
            @Nullable Origin origin,
            Supplier<List<Span>> madeFrom) {}

    /** How rows get their time. Results fall due only at the ends of its slices. */
    Windowing windowing();

    long timeOf(Row row, long now) throws BadValueException;

    /** The watermark at which a row with this time becomes late. */
    long deadline(long time);

    /** The watermark up to which results are final. */
    long closed();

    /** The values for the late stream, if it has one. */
    Optional<List<@Nullable Object>> late(Row row);

    void add(Row row, long time, RecordId id) throws BadValueException;

    /** Where the row that was added last is held. */
    Span placeOf(Row row, long time, RecordId id) throws BadValueException;

    /** What holds a row with this time, in words that follow "went into". */
    String holderOf(long time);

    /** Gives the search all that is held for its key. */
    void find(StateSearch search);

    /** Records that some task of this step had input at this time. */
    default void inputSeenAt(long time) {}

    /** Advances to the watermark. Called again if the user's code fails with an outage. */
    void closeUntil(long watermark, long now) throws IOException;

    /** Closes everything, at the end of the input. */
    void closeAll(long now) throws IOException;

    /** The first position after this one that has results. */
    OptionalLong positionAfter(long position);

    Iterator<Emission> results(long position);

    /** Drops the results before this position, which are acked. {@link ProgressMark#ENDED} means all results so far. */
    void releaseBefore(long position);

    /** All results before this position are released, and no more will come. {@link ProgressMark#ENDED} once all is done. */
    long ackedPrefix();

    /** For timestamp fields of the results, the lowest value that a result past the acked prefix can have. */
    default Map<String, Long> watermarks() {
        return Map.of();
    }

    /** 0 if a flush would give no results, and otherwise how many entries are pending. */
    long held();

    /** How many keys have state. */
    long keyCount();

    /** The windows that have rows and are not closed, counting each key's separately. */
    default long openWindows() {
        return 0;
    }
}
