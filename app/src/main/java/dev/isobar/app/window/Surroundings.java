package dev.isobar.app.window;

import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.app.memory.Memory;
import dev.isobar.app.run.Runner;
import dev.isobar.app.run.Samples;
import dev.isobar.cluster.alert.Desktop;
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
