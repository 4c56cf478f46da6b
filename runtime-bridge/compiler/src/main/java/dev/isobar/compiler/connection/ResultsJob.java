package dev.isobar.compiler.connection;

import dev.isobar.compiler.child.ChildJvm;
import dev.isobar.compiler.generate.ServiceSource;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.components.service.WrittenRows;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Reads back what a sink has written. Like {@link ConnectionJob}, it does so from another JVM.
 *
 * @param card of a readable type, and with no errors
 * @param workersAreHere whether a path or {@code localhost} means the same to the workers as to Isobar
 */
public record ResultsJob(ProjectCode code, CheckedTopology checked, CheckedComponent card, boolean workersAreHere) {
    /** {@code extent} is a sentence that says which rows these are. */
    public record Found(List<PreviewTuple> rows, String extent) {}

    public Found read(Map<String, String> credentials, int limit) throws IOException, InterruptedException {
        try (TempFolder temporary = new TempFolder("isobar-results")) {
            Path classes = Files.createDirectory(temporary.folder().resolve("classes"));
            Path scratch = Files.createDirectory(temporary.folder().resolve("scratch"));
            List<Path> classPath = ServiceClassPath.compile(
                    code, checked, List.of(card), ServiceSource.ofSink(checked, card), classes);
            var request = new ResultsMain.Request(
                    ServiceSource.CLASS_NAME, Map.copyOf(credentials), limit, workersAreHere, scratch.toString());
            ResultsMain.Answer answer = ConnectionJob.answerOf(new ChildJvm(ResultsMain.class, classPath), request)
                    .first(ResultsMain.Answer.class);
            return new Found(answer.rows().stream().map(ResultsJob::row).toList(), answer.extent());
        }
    }

    /** Another program may have added any line to a file. */
    private static PreviewTuple row(String json) {
        try {
            return PreviewTuple.parse(json).stream().findFirst().orElse(new PreviewTuple(Map.of()));
        } catch (IOException notJson) {
            return new PreviewTuple(Map.of(WrittenRows.UNREADABLE, PreviewTuple.quote(json.strip())));
        }
    }
}
