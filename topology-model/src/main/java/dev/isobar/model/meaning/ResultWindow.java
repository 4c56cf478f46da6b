package dev.isobar.model.meaning;

import dev.isobar.api.window.Windowing;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The windows that a stream's results are of.
 *
 * @param windowing fixed windows or sessions, without their event time
 */
public record ResultWindow(ResultColumn start, ResultColumn end, Windowing windowing, boolean isByEventTime) {
    public boolean isSession() {
        return windowing.kind() == Windowing.Kind.SESSIONS;
    }

    /** Of a fixed window. */
    public Duration length() {
        return Duration.ofMillis(windowing.size());
    }

    /** From the end of one fixed window to the end of the next. */
    public Duration slide() {
        return Duration.ofMillis(windowing.slices().length());
    }

    public ZoneId zone() {
        return windowing.slices().zone();
    }

    /** The fields that hold a bound that tells the windows apart, the start's first. */
    public List<String> bounds() {
        return sharesStarts()
                ? end.fields()
                : Stream.concat(start.fields().stream(), end.fields().stream()).toList();
    }

    /** Days that slide by the hour may, where the clock is changed. */
    private boolean sharesStarts() {
        return windowing.variesInSlices();
    }

    /**
     * The bound by which a later step best takes these results. An open session would hold that step back if it went by the
     * start.
     */
    public ResultColumn time() {
        return sharesStarts() || isSession() ? end : start;
    }

    public boolean overlaps() {
        return !isSession() && slide().compareTo(length()) < 0;
    }

    /** The column of a result's key that identifies its window. Any of the {@link #bounds} can serve. */
    public ResultColumn column() {
        ResultColumn usual = sharesStarts() ? end : start;
        Optional<ResultColumn.Loss> loss = bounds().isEmpty() ? usual.loss() : Optional.empty();
        return new ResultColumn(usual.name(), true, bounds(), usual.related(), false, loss).relatedTo(end.related());
    }

    ResultWindow map(UnaryOperator<ResultColumn> change) {
        return new ResultWindow(change.apply(start), change.apply(end), windowing, isByEventTime);
    }

    /** Empty unless both are cut in the same way. */
    Optional<ResultWindow> merged(ResultWindow other) {
        return windowing.equals(other.windowing)
                ? Optional.of(new ResultWindow(
                        start.merged(other.start),
                        end.merged(other.end),
                        windowing,
                        isByEventTime && other.isByEventTime))
                : Optional.empty();
    }
}
