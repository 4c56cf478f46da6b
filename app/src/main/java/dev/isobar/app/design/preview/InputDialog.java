package dev.isobar.app.design.preview;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.control.TuplesTable;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.util.Optional;
import javafx.event.ActionEvent;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;

/** Lets the user type the tuples that a source gives in the preview. */
final class InputDialog extends Dialog<ButtonType> {
    private static final ButtonType OWN_RECORDS = new ButtonType("Use Its Own Records", ButtonBar.ButtonData.LEFT);

    InputDialog(PreviewSession session, CheckedComponent source, Dialogs dialogs) {
        dialogs.attach(this);
        setHeaderText("Preview input of " + source.id());
        TextArea text = Nodes.styled(new TextArea(TuplesTable.lines(session.input(source.id()))), "tuples-input");
        text.setAccessibleText("Preview input");
        text.setPrefSize(720, 300);
        Label fault = Nodes.paragraph("", Styles.DANGER);
        String fields =
                source.output(ComponentType.DEFAULT_STREAM).orElse(Schema.EMPTY).toString();
        getDialogPane()
                .setContent(Nodes.column(
                        "tuples-dialog",
                        Nodes.paragraph("One JSON object on each line, with " + fields),
                        Nodes.growing(text),
                        fault));
        getDialogPane().getButtonTypes().addAll(ButtonType.OK, ButtonType.CANCEL, OWN_RECORDS);
        ButtonBar.setButtonUniformSize(getDialogPane().lookupButton(OWN_RECORDS), false);
        getDialogPane()
                .lookupButton(OWN_RECORDS)
                .addEventHandler(ActionEvent.ACTION, event -> session.setInput(source.id(), Optional.empty()));
        getDialogPane().lookupButton(ButtonType.OK).addEventFilter(ActionEvent.ACTION, event -> {
            try {
                session.setInput(source.id(), Optional.of(PreviewTuple.parse(text.getText())));
            } catch (IOException e) {
                fault.setText(e.getMessage());
                event.consume();
            }
        });
    }
}
