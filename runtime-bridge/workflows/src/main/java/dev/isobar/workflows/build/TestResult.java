package dev.isobar.workflows.build;

import dev.isobar.compiler.preview.OutputDifference;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.compiler.preview.SavedTest;
import dev.isobar.model.check.CheckedTopology;
import java.nio.file.Path;
import java.util.List;

/** What came of running one saved test. */
public sealed interface TestResult {
    Path file();

    /** Why it failed, a sentence for each reason. */
    List<String> reasons();

    default boolean passed() {
        return reasons().isEmpty();
    }

    /** The test could not be read, or the drawing could not run on its inputs. */
    record NotRun(Path file, String reason) implements TestResult {
        @Override
        public List<String> reasons() {
            return List.of(reason);
        }
    }

    /** {@code saved} is the test as its file had it, and {@code preview} what {@code drawing} made of its inputs. */
    record Compared(
            Path file, SavedTest saved, CheckedTopology drawing, Preview preview, List<OutputDifference> differences)
            implements TestResult {
        @Override
        public List<String> reasons() {
            return differences.stream()
                    .flatMap(output -> output.sentences().stream())
                    .toList();
        }
    }
}
