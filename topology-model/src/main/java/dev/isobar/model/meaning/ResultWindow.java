package dev.isobar.model.meaning;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The windows that a stream's results are of.
 *
 * @param slide from the start of one to the start of the next
 */
public record ResultWindow(
        ResultColumn start, ResultColumn end, Duration length, Duration slide, boolean isByEventTime) {
    /** The fields that hold one of its bounds unchanged, the start's first. */
    public List<String> bounds() {
        return Stream.concat(start.fields().stream(), end.fields().stream()).toList();
    }

    public boolean overlaps() {
        return slide.compareTo(length) < 0;
    }

    /** The column of a result's key that identifies its window. Either bound can serve. */
    public ResultColumn column() {
        Optional<ResultColumn.Loss> loss = bounds().isEmpty() ? start.loss() : Optional.empty();
        return new ResultColumn(start.name(), true, bounds(), start.related(), false, loss).relatedTo(end.related());
    }

    ResultWindow map(UnaryOperator<ResultColumn> change) {
        return new ResultWindow(change.apply(start), change.apply(end), length, slide, isByEventTime);
    }

    /** Empty unless both have the same length and slide. */
    Optional<ResultWindow> merged(ResultWindow other) {
        return length.equals(other.length) && slide.equals(other.slide)
                ? Optional.of(new ResultWindow(
                        start.merged(other.start),
                        end.merged(other.end),
                        length,
                        slide,
                        isByEventTime && other.isByEventTime))
                : Optional.empty();
    }
}
