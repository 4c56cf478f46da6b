package dev.isobar.model.own;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import java.time.Duration;
import java.util.Optional;

/**
 * The length of a window, or how far it slides.
 *
 * @param amount milliseconds, or else tuples
 */
public record WindowSpan(int amount, boolean isTime) {
    public static final Property LENGTH = Property.optional(
            "length", "Window", Kind.TEXT, "A time such as 10s, or a number of tuples. Empty leaves it to the class.");
    public static final Property SLIDE = Property.optional(
            "slide", "Slides by", Kind.TEXT, "A time or a number of tuples. Empty gives windows that do not overlap.");

    /** Empty where it is not set, or is not from 1 to what Storm can hold. */
    public static Optional<WindowSpan> of(Values values, Property property) {
        Optional<Duration> time = values.duration(property);
        long amount = time.map(Duration::toMillis)
                .orElseGet(() -> values.whole(property).orElse(0));
        return amount > 0 && amount <= Integer.MAX_VALUE / 2
                ? Optional.of(new WindowSpan((int) amount, time.isPresent()))
                : Optional.empty();
    }

    /** Why a window cannot run with this message timeout and this max spout pending, if it cannot. */
    public static Optional<String> conflict(WindowSpan length, WindowSpan slide, int timeoutSeconds, int maxPending) {
        String held = "A window of " + length + " that slides by " + slide + " holds ";
        long millis = (length.isTime ? length.amount : 0L) + (slide.isTime ? slide.amount : 0L);
        if (millis >= timeoutSeconds * 1000L) {
            return Optional.of(held + "a tuple for up to " + new WindowSpan((int) millis, true)
                    + ", and the message timeout is " + timeoutSeconds
                    + " s. Raise topology.message.timeout.secs above "
                    + millis / 1000 + ", or shorten the window");
        }
        long tuples = (long) length.amount + slide.amount - millis;
        return tuples > maxPending
                ? Optional.of(held + "up to " + tuples + " tuples, and max spout pending is " + maxPending
                        + ". Raise topology.max.spout.pending, or shorten the window")
                : Optional.empty();
    }

    @Override
    public String toString() {
        if (!isTime) {
            return amount + (amount == 1 ? " tuple" : " tuples");
        }
        return amount % 1000 == 0 ? amount / 1000 + " s" : amount + " ms";
    }
}
