package dev.isobar.app.shell;

import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.shell.settings.WindowStore;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.home.Samples;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the window takes from the machine that it runs on.
 *
 * @param workingFolder where file choosers start, and what an unsaved drawing's paths are relative to
 */
record WindowEnvironment(
        Workflows workflows,
        WindowStore windowStore,
        FileChoosers choosers,
        Desktop desktop,
        Path workingFolder,
        Optional<Samples> samples,
        boolean dark) {}
