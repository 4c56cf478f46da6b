package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The live numbers on a diagram, already worded.
 *
 * @param stale whether the cluster has stopped answering, so that these are the last that it gave
 */
public record Figures(Map<String, OfCard> cards, Map<Wire.Id, OfWire> wires, boolean stale) {
    public static final Figures NONE = new Figures(Map.of(), Map.of(), false);

    /** The unit after a number that is not of records. */
    public static final String TUPLES = " tuples";

    /** Stands for {@link #TUPLES} where there is no room for it. */
    public static final String STAR = "*";

    public static final String STAR_LEGEND = STAR + " tuples, not records";

    public static final String ABOUT_TUPLES =
            "Tuples, not records: Storm counts a bundle of records as one. Only the probe counts the records.";

    /** The tooltip of a count or a rate, or empty. */
    public static String explanation(String figure) {
        return figure.contains(TUPLES) || figure.contains(STAR) ? ABOUT_TUPLES : "";
    }

    /**
     * A card's numbers.
     *
     * @param count such as {@code 20,000 acked}
     * @param load from 0 to 1
     * @param trend recent rates, oldest first
     * @param trouble such as {@code 3 rejected}, or empty
     * @param error why the verdict blames it, or else the first line of the latest error
     * @param progress lines on its lag or its state, or empty
     */
    public record OfCard(
            String count,
            String rate,
            String latency,
            OptionalDouble load,
            List<Double> trend,
            String trouble,
            Optional<String> error,
            Optional<Activity> activity,
            String progress) {}

    /** What a component spends its time on. */
    public record Activity(Kind kind, String text) {
        public enum Kind {
            IDLE,
            BUSY,
            BACK_PRESSURED,
            /** The verdict finds the cause of trouble here. */
            BLAMED
        }
    }

    /** The tuples that wait at a wire's end. */
    public record Queue(String text, boolean isLong) {}

    /** A wire's numbers. It moves while {@code perSecond} is above 0. */
    public record OfWire(String count, String rate, double perSecond, Optional<Queue> queue) {}
}
