package dev.isobar.workflows.deploy;

import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.compiler.ShippedDrawing;
import dev.isobar.model.Topology;
import dev.isobar.model.connection.KnownConnections;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.declaration.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the settings of named connections to a redeploy's changes, since they can change while the drawing does not. */
final class ConnectionChanges {
    private ConnectionChanges() {}

    static List<SubmissionChange> addedTo(Redeploy redeploy, Submission next) throws IOException {
        List<SubmissionChange> changes = new ArrayList<>(redeploy.changes());
        KnownConnections before = in(redeploy.previous());
        for (NamedConnection now : in(next).own()) {
            now.names().stream()
                    .flatMap(name -> before.find(name).stream())
                    .findFirst()
                    .ifPresent(was -> Stream.concat(was.settings().keySet().stream(), now.settings().keySet().stream())
                            .distinct()
                            .filter(key -> !Objects.equals(
                                    was.settings().get(key), now.settings().get(key)))
                            .forEach(key -> changes.add(new SubmissionChange(
                                    SubmissionChange.Area.CONFIG,
                                    "connection " + now.name(),
                                    key + " "
                                            + describe(
                                                    was.settings().get(key),
                                                    now.settings().get(key))))));
        }
        return changes;
    }

    private static KnownConnections in(Submission submission) throws IOException {
        return ShippedDrawing.in(submission.jar(), submission.name())
                .map(Topology::connections)
                .orElse(KnownConnections.NONE);
    }

    private static String describe(@Nullable Value before, @Nullable Value after) {
        return before instanceof Value.Rows || after instanceof Value.Rows
                ? "changed"
                : spell(before) + " -> " + spell(after);
    }

    private static String spell(@Nullable Value value) {
        return value instanceof Value.Text text && !text.isEmpty() ? text.text() : "not set";
    }
}
