package dev.isobar.app.launch;

import dev.isobar.app.background.Background;
import dev.isobar.app.clusters.KnownClusters;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.operations.Operations;
import dev.isobar.app.profiles.Profiles;
import dev.isobar.workflows.Runner;
import dev.isobar.workflows.Submitter;

/** What every drawing's {@link Launch} works with. */
public record Launching(
        Runner runner,
        Submitter submitter,
        Profiles profiles,
        KnownClusters clusters,
        Operations operations,
        Alerts alerts,
        Background background,
        Launch.Listener listener) {}
