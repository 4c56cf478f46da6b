package dev.isobar.workflows.results;

import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.model.Wire;
import java.util.List;

/** What can be shown of a sink's results. */
public sealed interface SinkResult {
    /** Says which rows these are, or why there are none. */
    String sentence();

    /** {@code place} is the file, table, topic or key. */
    record Rows(String place, List<PreviewTuple> rows, String sentence) implements SinkResult {
        /** In the order in which they first appear. */
        public List<String> columns() {
            return rows.stream()
                    .flatMap(row -> row.values().keySet().stream())
                    .distinct()
                    .toList();
        }
    }

    /** The results are on a cluster's machine. */
    record OutOfReach(String sentence) implements SinkResult {}

    /** The sink cannot be read back. A tap on one of its {@code inputs} samples what it is given. */
    record NotKept(String sentence, boolean logs, boolean servesPage, List<Wire.Id> inputs) implements SinkResult {}

    /** The settings came from a cluster and are not the user's own, so nothing is contacted until the user agrees. */
    record Question(String sentence) implements SinkResult {}
}
