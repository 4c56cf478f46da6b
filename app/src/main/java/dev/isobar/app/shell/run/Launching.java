package dev.isobar.app.shell.run;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.operations.Operations;
import dev.isobar.app.operate.profiles.ProfileActions;
import dev.isobar.workflows.SandboxRunner;
import dev.isobar.workflows.Submitter;

/** What every drawing's {@link RunController} works with. */
public record Launching(
        SandboxRunner runner,
        Submitter submitter,
        ProfileActions profiles,
        KnownClusters clusters,
        Operations operations,
        Dialogs dialogs,
        Background background,
        RunController.Listener listener) {}
