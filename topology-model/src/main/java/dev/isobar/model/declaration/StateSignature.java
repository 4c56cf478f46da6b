package dev.isobar.model.declaration;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.schema.Schema;
import java.time.Duration;

/**
 * Spells the values of a {@linkplain ComponentType#signature signature}. Stores keep this text and compare it with that of
 * later builds, so a change of spelling would make every running topology's state unusable.
 */
public final class StateSignature {
    private StateSignature() {}

    /** Such as {@code origin (string), hour (long)}. Whether a field is optional does not matter to state. */
    public static String of(Schema fields) {
        return fields.fields().stream()
                .map(field -> field.name() + " (" + field.type().word() + ")")
                .collect(joining(", "));
    }

    /** In the largest unit that fits, so that {@code 60s} and {@code 1m} are equal. */
    public static String of(Duration time) {
        if (time.toMillisPart() != 0) {
            return time.toMillis() + "ms";
        }
        if (time.toSecondsPart() != 0) {
            return time.toSeconds() + "s";
        }
        if (time.toMinutesPart() != 0) {
            return time.toMinutes() + "m";
        }
        return time.toHoursPart() != 0 ? time.toHours() + "h" : time.toDays() + "d";
    }
}
