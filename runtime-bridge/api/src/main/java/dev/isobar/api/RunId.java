package dev.isobar.api;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of Storm's topology id, such as {@code orders-7-1700000000}, which identifies one run.
 *
 * @param counter starts again when Nimbus restarts
 * @param submittedAt in epoch seconds, by Nimbus's clock
 */
public record RunId(String topology, long counter, long submittedAt) {
    /** By submit time first, because the counter starts again when Nimbus restarts. */
    public static final Comparator<RunId> SUBMIT_ORDER =
            Comparator.comparingLong(RunId::submittedAt).thenComparingLong(RunId::counter);

    private static final Pattern FORM = Pattern.compile("(.*)-(\\d{1,18})-(\\d{1,18})");

    /** Text of any other form is taken as the topology's name, with both numbers 0. */
    public static RunId parse(String id) {
        Matcher parts = FORM.matcher(id);
        return parts.matches()
                ? new RunId(parts.group(1), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)))
                : new RunId(id, 0, 0);
    }
}
