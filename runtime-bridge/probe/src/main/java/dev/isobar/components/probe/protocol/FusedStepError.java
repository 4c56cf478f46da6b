package dev.isobar.components.probe.protocol;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An error of a fused step. Storm keeps errors by bolt, so the engine names the step in a marker: a suppressed
 * exception of a nested class {@code InStep} in its {@code host} package, whose message is the step's id.
 *
 * @param stackTrace without the marker's line
 */
public record FusedStepError(String step, String stackTrace) {
    private static final Pattern MARKER =
            Pattern.compile("(?m)^\tSuppressed: dev\\.isobar\\.\\w+\\.host\\.\\w+\\$InStep: (.*)\\R?");

    /** Empty for a stack trace with no marker. */
    public static Optional<FusedStepError> in(String stackTrace) {
        Matcher marker = MARKER.matcher(stackTrace);
        return marker.find()
                ? Optional.of(new FusedStepError(marker.group(1), marker.replaceFirst("")))
                : Optional.empty();
    }
}
