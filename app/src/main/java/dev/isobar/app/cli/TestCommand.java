package dev.isobar.app.cli;

import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.Previews;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "test",
        description = "Runs a project's saved inputs through the preview, and compares with the saved outputs.")
final class TestCommand extends Subcommand {
    @Mixin
    ProjectOptions options = new ProjectOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        DrawingBuilder builder = new DrawingBuilder();
        Previews previews = new Previews(builder, environment().secrets());
        int passed = 0;
        int failed = 0;
        for (Path path : options.project().topologies()) {
            TopologyFile file = TopologyFile.read(path);
            for (Path test : previews.testsOf(path)) {
                List<String> reasons = previews.runTest(test, file.topology(), options.bindings());
                console.print((reasons.isEmpty() ? "ok      " : "FAILED  ") + test);
                reasons.forEach(reason -> console.print(reason.indent(8)));
                if (reasons.isEmpty()) {
                    passed++;
                } else {
                    failed++;
                    CheckedTopology checked = builder.verify(file.topology(), options.bindings(), WorkerLocation.HERE);
                    console.note(ProjectOptions.describe(file, checked.problems()));
                }
            }
        }
        if (passed + failed == 0) {
            console.note(options.path + " has no tests. Save one from the Tuples tab of the window.");
        }
        console.print(passed + " passed, " + failed + " failed");
        return exitStatus(failed == 0);
    }
}
