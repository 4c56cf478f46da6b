package dev.isobar.app.design.inspector;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.meaning.ResultWindow;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Says what the tuples on a wire stand for, where they are more than plain records. */
final class MeaningText {
    private MeaningText() {}

    static Optional<String> of(Meaning meaning) {
        if (meaning instanceof Meaning.Updates updates) {
            return Optional.of("Updates from %s. Each replaces the one before it%s."
                    .formatted(updates.step(), listing(" of the same ", updates.key())));
        }
        if (meaning instanceof Meaning.Results results) {
            String span = results.window().map(MeaningText::windows).orElse("its whole input");
            String perKey = results.keys().stream()
                    .findFirst()
                    .filter(key -> !key.isEmpty())
                    .map(key -> listing(" There is one for each ", key) + ".")
                    .orElse("");
            return Optional.of("Results of %s for %s.%s".formatted(results.step(), span, perKey));
        }
        return Optional.empty();
    }

    private static String windows(ResultWindow window) {
        return (window.isSession() ? "sessions" : StateSignature.of(window.length()) + " windows")
                + (window.zone().equals(ZoneOffset.UTC) ? "" : " in " + window.zone()) + " by "
                + (window.isByEventTime() ? "event time" : "the time of arrival")
                + (window.overlaps() ? ", one every " + StateSignature.of(window.slide()) : "");
    }

    private static String listing(String lead, List<ResultColumn> key) {
        return key.isEmpty()
                ? ""
                : key.stream()
                        .map(column -> column.field().orElse(column.name()))
                        .distinct()
                        .collect(joining(" and ", lead, ""));
    }
}
