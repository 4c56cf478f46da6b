package dev.isobar.workflows.build;

import dev.isobar.api.AtomicFile;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.compiler.preview.Previewer;
import dev.isobar.compiler.preview.SavedTest;
import dev.isobar.compiler.preview.SavedTestFile;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.workflows.home.Folders;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Previews of drawings, and the tests that are saved from them. They use the sandbox's secrets. Every method blocks. */
public record Previews(DrawingBuilder builder, ProjectSecrets secrets) {
    private static final String SUFFIX = ".json";

    /** {@code inputs} has, by source, the tuples to use instead of that source's first records. */
    public Preview run(Topology topology, Bindings bindings, Map<String, List<PreviewTuple>> inputs)
            throws IOException, InterruptedException {
        Previewer previewer =
                new Previewer((part, given) -> builder.verify(part, given, WorkerLocation.HERE), builder.compiler());
        return previewer.run(builder.typed(topology, bindings), bindings, inputs, part -> {
            try {
                return secrets.credentials(ProjectSecrets.SANDBOX, part.secrets());
            } catch (WorkflowException e) {
                throw new IOException(e.getMessage(), e);
            }
        });
    }

    /**
     * Saves the source tuples of {@code shown} and their outputs as a test. Returns the new file, and never overwrites
     * one.
     */
    public Path saveTest(Path topologyFile, String name, CheckedTopology topology, Preview shown)
            throws IOException, InterruptedException {
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,99}")) {
            throw new IOException(
                    "A test's name has up to 100 letters, digits, spaces, dots, _ and -, and starts with a letter or digit.");
        }
        Path file = SavedTest.folderOf(topologyFile).resolve(name + SUFFIX);
        if (Files.exists(file)) {
            throw new IOException(
                    "There is a test named " + name + " already. Choose another name, or delete " + file + ".");
        }
        Map<String, List<PreviewTuple>> inputs = SavedTest.inputsOf(shown, topology);
        Preview first = run(topology.topology(), topology.bindings(), inputs);
        SavedTest test = SavedTest.of(
                inputs, first, run(topology.topology(), topology.bindings(), inputs), topology, Instant.now());
        checkPasses(test, first, topology);
        Files.createDirectories(SavedTest.folderOf(topologyFile));
        return Files.writeString(file, SavedTestFile.text(test), StandardOpenOption.CREATE_NEW);
    }

    public List<Path> testsOf(Path topologyFile) throws IOException {
        return Folders.list(SavedTest.folderOf(topologyFile)).stream()
                .filter(file -> file.toString().endsWith(SUFFIX))
                .sorted()
                .toList();
    }

    public TestResult runTest(Path file, Topology topology, Bindings bindings) throws InterruptedException {
        try {
            SavedTest saved = SavedTestFile.read(file);
            CheckedTopology checked = Checker.check(builder.typed(topology, bindings), bindings);
            SavedTest test = saved.followingRenames(checked);
            Optional<String> misfit = test.misfit(checked);
            if (misfit.isPresent()) {
                return new TestResult.NotRun(file, misfit.get());
            }
            Preview preview = run(topology, bindings, test.inputs());
            return new TestResult.Compared(file, saved, checked, preview, test.differences(preview, checked));
        } catch (IOException e) {
            return new TestResult.NotRun(file, String.valueOf(e.getMessage()));
        }
    }

    /** Rewrites a test so that it expects this result, which it then passes with. Its inputs stay. */
    public TestResult accept(TestResult.Compared result) throws IOException, InterruptedException {
        CheckedTopology drawing = result.drawing();
        SavedTest test = result.saved().followingRenames(drawing);
        Preview second = run(drawing.topology(), drawing.bindings(), test.inputs());
        // Code or data may have changed since the test ran, so only a third run tells the fields that differ each time.
        Preview third =
                second.equals(result.preview()) ? second : run(drawing.topology(), drawing.bindings(), test.inputs());
        SavedTest accepted = test.accepting(second, third, drawing, Instant.now());
        checkPasses(accepted, second, drawing);
        checkPasses(accepted, third, drawing);
        if (!accepted.differences(result.preview(), drawing).isEmpty()) {
            throw new IOException("The drawing gives another result than when the test ran. Run it again.");
        }
        if (!SavedTestFile.read(result.file()).equals(result.saved())) {
            throw new IOException(result.file() + " has changed since it ran. Run it again.");
        }
        AtomicFile.write(result.file(), SavedTestFile.text(accepted));
        return new TestResult.Compared(result.file(), accepted, drawing, second, List.of());
    }

    private static void checkPasses(SavedTest test, Preview preview, CheckedTopology topology) throws IOException {
        Optional<String> fault = test.misfit(topology)
                .or(() -> test.differences(preview, topology).stream()
                        .flatMap(output -> output.sentences().stream())
                        .findFirst());
        if (fault.isPresent()) {
            throw new IOException("The test would fail as it is. " + fault.get() + ".");
        }
    }
}
