package dev.isobar.app.watch;

import dev.isobar.app.background.Background;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.look.Parts;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.rest.RestCluster;
import java.util.function.Consumer;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks for the address of a Storm UI, and stays open until a cluster answers there or the user gives up. */
public final class AddressDialog {
    private static final double ROOM_FOR_A_FAILURE = 48;

    private final Dialog<ButtonType> dialog = new Dialog<>();
    private final TextField address = new TextField();
    private final Label failure = Parts.paragraph("", "fault");
    private final Background background;
    private final Consumer<Cluster> onConnected;
    private final Button watch;
    private Background.Job connecting = Background.Job.NONE;

    public AddressDialog(Alerts alerts, Background background, Consumer<Cluster> onConnected) {
        this.background = background;
        this.onConnected = onConnected;
        ButtonType watchType = new ButtonType("Watch", ButtonBar.ButtonData.OK_DONE);
        address.setPromptText("http://storm.example.com:8080");
        address.setAccessibleText("Storm UI address");
        VBox content = Parts.column(
                "form-item",
                Parts.label("Storm UI address", "caption"),
                address,
                Parts.paragraph("Watching only reads: nothing on the cluster is changed.", "help"),
                failure);
        content.setPrefWidth(460);
        failure.setMinHeight(ROOM_FOR_A_FAILURE);
        failure.setAlignment(Pos.TOP_LEFT);
        alerts.attach(dialog);
        dialog.setHeaderText("Watch a cluster");
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().getButtonTypes().addAll(watchType, ButtonType.CANCEL);
        dialog.setOnHidden(event -> connecting.cancel());
        watch = (Button) dialog.getDialogPane().lookupButton(watchType);
        watch.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            connect();
        });
        finish("");
    }

    public void show() {
        dialog.show();
        address.requestFocus();
    }

    private void connect() {
        Cluster cluster;
        try {
            cluster = RestCluster.at(address.getText().strip());
        } catch (IllegalArgumentException noAddress) {
            finish(String.valueOf(noAddress.getMessage()));
            return;
        }
        finish("");
        watch.setDisable(true);
        watch.setText("Connecting…");
        connecting = background.run(
                cluster::topologies,
                topologies -> {
                    dialog.close();
                    onConnected.accept(cluster);
                },
                this::finish);
    }

    private void finish(String reason) {
        watch.setDisable(false);
        watch.setText("Watch");
        failure.setText(reason);
    }
}
