package dev.isobar.workflows.trace;

import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.model.schema.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * What a card's tasks said that they hold for one key.
 *
 * @param at when the answers came, by this machine's clock
 * @param tasks how many tasks the card has
 * @param answered how many of them answered
 * @param leftOut how many more entries there are than a task sends
 */
public record HeldState(String card, Instant at, int tasks, int answered, List<Entry> entries, long leftOut) {
    /** The three things that a search can show. */
    public enum Finding {
        HELD,
        /** Every task answered, and none has the key. */
        NOTHING_HELD,
        /** No task that answered has the key, but some did not answer. */
        NO_ANSWER
    }

    /**
     * One thing that is held.
     *
     * @param age from its last change to the answer, by its worker's clock alone
     * @param isOlder whether that change was before the task started, so that {@code age} is only a lower bound
     */
    public record Entry(SampledRow key, String what, SampledRow values, Duration age, boolean isOlder) {
        /** Such as {@code 4.2 s ago}. */
        public String changed() {
            String span = age.toMinutes() == 0
                    ? RowText.of(age)
                    : Durations.spell(age.truncatedTo(age.toHours() == 0 ? ChronoUnit.SECONDS : ChronoUnit.MINUTES));
            return (isOlder ? "over " : "") + span + " ago";
        }
    }

    public Finding finding() {
        if (!entries.isEmpty()) {
            return Finding.HELD;
        }
        return answered >= tasks ? Finding.NOTHING_HELD : Finding.NO_ANSWER;
    }

    /** The finding as a sentence or two. */
    public String summary() {
        return switch (finding()) {
            case HELD ->
                card + " holds " + (entries.size() + leftOut) + (entries.size() + leftOut == 1 ? " entry" : " entries")
                        + " for this key" + (leftOut > 0 ? ", of which these are " + entries.size() + "." : ".");
            case NOTHING_HELD -> "Nothing is held for this key in " + card + ".";
            case NO_ANSWER ->
                "No answer from "
                        + (answered == 0 ? card : (tasks - answered) + " of the " + tasks + " tasks of " + card)
                        + ", so it is not known what is held. A task does not answer while it restores its state, or"
                        + " while its store or its worker is down.";
        };
    }
}
