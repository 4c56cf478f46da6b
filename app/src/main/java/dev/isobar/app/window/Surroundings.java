package dev.isobar.app.window;

import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.app.memory.Memory;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.workflows.Runner;
import dev.isobar.workflows.Samples;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the window takes from the machine that it runs on.
 *
 * @param workingFolder where file choosers start, and what an unsaved drawing's paths are relative to
 */
record Surroundings(
        Runner runner,
        Memory memory,
        FileChoosers choosers,
        Desktop desktop,
        Path workingFolder,
        Optional<Samples> samples,
        boolean dark) {}
