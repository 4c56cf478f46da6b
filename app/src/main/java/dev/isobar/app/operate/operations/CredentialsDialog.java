package dev.isobar.app.operate.operations;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.workflows.deploy.CredentialUpload;
import java.util.Map;
import javafx.beans.value.ObservableValue;

/** Uploads new credentials to a watched topology. A refusal is shown in the dialog, so that nothing is typed twice. */
public record CredentialsDialog(CredentialUpload upload, Dialogs dialogs) {

    /** {@code monitor} holds null while the active page has none. */
    public Action action(ObservableValue<Monitor> monitor) {
        return new Action("Upload Credentials…", () -> show(monitor.getValue()))
                .icon("fth-key")
                .when(monitor.flatMap(Monitor::liveSnapshot)
                        .map(now -> now.filter(seen -> !seen.isGone())
                                .map(seen -> seen.watched().cluster())
                                .filter(NamedCluster::takesSubmissions)
                                .isPresent()));
    }

    private void show(Monitor monitor) {
        WatchedTopology watched = monitor.last().getValue();
        dialogs.attempt(
                "Cannot upload credentials to " + watched.title(),
                () -> upload.choices(watched.target(), watched.topology()),
                choices -> {
                    CredentialsForm form = new CredentialsForm(choices);
                    FormDialog dialog = dialogs.form("Upload credentials to " + watched.title(), "Upload", form);
                    dialog.onConfirm(() -> {
                                Map<String, String> typed = form.typed();
                                boolean runPlugins = form.runsPlugins();
                                dialog.work(
                                        "Uploading",
                                        () -> upload.uploadTyped(
                                                watched.target(), watched.topology(), typed, runPlugins),
                                        done -> {
                                            dialog.close();
                                            monitor.note().set(done);
                                        });
                            })
                            .show(form.firstField());
                });
    }
}
