package dev.isobar.cluster.reading;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Errors with one cause: the same innermost exception, thrown at the same place, whatever its message.
 *
 * @param cause the first line of the newest one's innermost exception
 * @param errors newest first. Storm keeps only the latest few of a component, so this is no count of them all.
 */
public record ErrorGroup(String cause, List<ReportedError> errors) {
    private static final String CAUSED_BY = "Caused by: ";

    /** The groups, the one with the newest error first. */
    public static List<ErrorGroup> of(List<ReportedError> errors) {
        return errors.stream()
                .sorted(Comparator.comparing(ReportedError::time).reversed())
                .collect(Collectors.groupingBy(
                        ErrorGroup::signature, LinkedHashMap::new, Collectors.toUnmodifiableList()))
                .values()
                .stream()
                .map(group -> new ErrorGroup(
                        innermost(group.get(0)).lines().findFirst().orElse(""), group))
                .toList();
    }

    private static String signature(ReportedError error) {
        String trace = innermost(error);
        String exception = trace.split("[:\\r\\n]", 2)[0];
        // Unrelated faults share frames of the JDK, such as Integer.parseInt's.
        return exception
                + trace.lines()
                        .filter(line -> line.startsWith("\tat ") && !line.startsWith("\tat java."))
                        .findFirst()
                        .orElse("");
    }

    private static String innermost(ReportedError error) {
        if (error.scriptException().isPresent()) {
            return error.headline();
        }
        int start = error.stackTrace().lastIndexOf("\n" + CAUSED_BY);
        return start < 0 ? error.stackTrace() : error.stackTrace().substring(start + 1 + CAUSED_BY.length());
    }
}
