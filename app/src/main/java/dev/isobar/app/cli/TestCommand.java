package dev.isobar.app.cli;

import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.Previews;
import dev.isobar.workflows.build.TestResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "test",
        description = "Runs a project's saved inputs through the preview, and compares with the saved outputs.")
final class TestCommand extends Subcommand {
    @Mixin
    ProjectOptions options = new ProjectOptions();

    @Option(names = "--accept", description = "Rewrites each test that fails, so that it expects the new outputs.")
    boolean accept;

    @Override
    public Integer call() throws IOException, InterruptedException {
        DrawingBuilder builder = new DrawingBuilder();
        Previews previews = new Previews(builder, environment().secrets());
        int passed = 0;
        int failed = 0;
        List<Path> drawings = new ArrayList<>(options.project().topologies());
        for (Path group : SavedGroups.filesIn(options.path)) {
            if (!previews.testsOf(group).isEmpty()) {
                drawings.add(group);
            }
        }
        for (Path path : drawings) {
            TopologyFile file = TopologyFile.read(path);
            // The command line sets the parameters of topologies, and a use those of a saved group.
            Bindings bindings = SavedGroups.isOne(path)
                    ? Bindings.defaults(options.project().folder())
                    : options.bindings();
            for (Path test : previews.testsOf(path)) {
                TestResult result = previews.runTest(test, file.topology(), bindings);
                boolean accepted = accept && !result.passed() && accepted(previews, result);
                console.print((result.passed() ? "ok      " : accepted ? "UPDATED " : "FAILED  ") + test);
                result.reasons().forEach(reason -> console.print(reason.indent(8)));
                if (result.passed() || accepted) {
                    passed++;
                } else {
                    failed++;
                    CheckedTopology checked = builder.verify(file.topology(), bindings, WorkerLocation.HERE);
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

    private boolean accepted(Previews previews, TestResult result) throws InterruptedException {
        try {
            return result instanceof TestResult.Compared compared
                    && previews.accept(compared).passed();
        } catch (IOException e) {
            console.note(String.valueOf(e.getMessage()));
            return false;
        }
    }
}
