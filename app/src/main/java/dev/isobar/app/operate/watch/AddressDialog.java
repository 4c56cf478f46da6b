package dev.isobar.app.operate.watch;

import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.rest.RestCluster;
import java.util.function.Consumer;
import javafx.scene.control.TextField;

/** Asks for the address of a Storm UI, and stays open until a cluster answers there or the user gives up. */
public final class AddressDialog {
    private AddressDialog() {}

    public static void show(Dialogs dialogs, Consumer<Cluster> onConnected) {
        TextField address = FormDialog.field("", "http://storm.example.com:8080");
        FormDialog dialog = dialogs.form(
                "Watch a cluster",
                "Watch",
                FormDialog.item(
                        "Storm UI address",
                        address,
                        "To keep a cluster, sign in to it or submit to it, use Add a Cluster instead."));
        dialog.onConfirm(() -> {
                    Cluster cluster = RestCluster.at(address.getText().strip());
                    dialog.work("Connecting", cluster::topologies, topologies -> {
                        dialog.close();
                        onConnected.accept(cluster);
                    });
                })
                .show(address);
    }
}
