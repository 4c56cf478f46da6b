package dev.isobar.cluster.submit;

/**
 * One way in which a new submission differs from the running one.
 *
 * @param subject a component's id, a wire such as {@code posts -> count}, a config key, or {@code jar}
 * @param detail such as {@code added} or {@code executors 2 -> 4}
 */
public record SubmissionChange(Area area, String subject, String detail) {

    /** What has changed. */
    public enum Area {
        COMPONENT,
        WIRE,
        CONFIG,
        CODE
    }

    @Override
    public String toString() {
        return subject + ": " + detail;
    }
}
