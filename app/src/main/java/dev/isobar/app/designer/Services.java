package dev.isobar.app.designer;

import dev.isobar.app.background.Background;
import dev.isobar.app.code.Sources;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.app.document.Saving;
import dev.isobar.app.launch.Launching;
import dev.isobar.app.monitor.ErrorLinks;
import dev.isobar.workflows.Runner;

/** What every drawing's page works with. */
public record Services(
        Background background,
        Runner runner,
        Alerts alerts,
        FileChoosers choosers,
        Saving saving,
        Sources sources,
        ErrorLinks errorLinks,
        Launching launching) {}
