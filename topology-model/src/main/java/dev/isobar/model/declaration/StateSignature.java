package dev.isobar.model.declaration;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.schema.Schema;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The settings that a component's checkpoints depend on. Stores keep this text and compare it with that of later builds,
 * so a change of spelling would make every running topology's state unusable. It travels in the topology's config, so it
 * must hold no secret's value.
 *
 * @param settings each by a label that fits the sentence "its ... was"
 */
public record StateSignature(Map<String, ResolvedText> settings) {
    public static final StateSignature EMPTY = new StateSignature(Map.of());

    public StateSignature {
        settings = Map.copyOf(settings);
    }

    /** For state that is kept by these fields of the input. */
    public static StateSignature keyedBy(Schema input, List<String> key) {
        return EMPTY.with("key", of(input.select(key)));
    }

    public StateSignature with(String label, String value) {
        return with(label, ResolvedText.of(value));
    }

    /** For a setting that an export can take as an argument, so that the export's manifest follows the argument. */
    public StateSignature with(String label, ResolvedText value) {
        Map<String, ResolvedText> all = new HashMap<>(settings);
        all.put(label, value);
        return new StateSignature(all);
    }

    /** Such as {@code origin (string), hour (long)}. Whether a field is optional does not matter to state. */
    public static String of(Schema fields) {
        return fields.fields().stream()
                .map(field -> field.name() + " (" + field.type() + ")")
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
