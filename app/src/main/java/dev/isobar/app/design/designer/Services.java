package dev.isobar.app.design.designer;

import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.document.DocumentSaver;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.operate.monitor.ErrorLinks;
import dev.isobar.app.shell.run.Launching;
import dev.isobar.workflows.SandboxRunner;

/** What every drawing's page works with. */
public record Services(
        Background background,
        SandboxRunner runner,
        Dialogs dialogs,
        FileChoosers choosers,
        DocumentSaver saver,
        CodePages codePages,
        ErrorLinks errorLinks,
        Launching launching) {}
