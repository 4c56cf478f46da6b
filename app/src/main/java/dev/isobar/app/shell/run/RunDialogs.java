package dev.isobar.app.shell.run;

import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.workflows.deploy.SubmitProposal;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.sandbox.RemoteTargets;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.StartMode;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextArea;
import org.jspecify.annotations.Nullable;

/** What a run or a submit asks the user on its way. Each question blocks its thread until there is an answer. */
public record RunDialogs(Dialogs dialogs, ProjectSecrets secrets, RemoteTargets remoteTargets) {
    /** Says why a drawing cannot be closed now. It does not block. */
    void refuseToClose(String topology, NamedCluster target) {
        dialogs.fail(
                "%s is being replaced on %s".formatted(topology, target.name()),
                "Wait until that is done, or cancel it, before you close this.");
    }

    /** Asks for a secret's value and keeps it in the keychain. False if the user gives up. */
    boolean askForSecret(NamedCluster target, String name) throws InterruptedException {
        String cluster = target.isSandbox() ? ProjectSecrets.SANDBOX : target.name();
        return ask(false, answer -> {
            PasswordField value = new PasswordField();
            FormDialog dialog = dialogs.form(
                    "The secret %s has no value for %s".formatted(name, target.isSandbox() ? "the sandbox" : cluster),
                    "Keep and Continue",
                    FormDialog.item(
                            "Value of " + name,
                            value,
                            "It is kept in this computer's keychain, for this cluster alone, and reaches the workers as a Storm credential."));
            dialog.onConfirm(() -> {
                        String typed = value.getText();
                        if (typed.isEmpty()) {
                            throw new IllegalArgumentException("Give the secret's value.");
                        }
                        dialog.work(
                                "Keeping",
                                () -> {
                                    secrets.put(cluster, name, typed);
                                    return true;
                                },
                                answer);
                    })
                    .show(value);
            return dialog;
        });
    }

    /** Asks whether a sandbox run may write to other machines, and stores the permission for the project. */
    boolean allow(WorkflowException.WritesElsewhere elsewhere) throws InterruptedException {
        return ask(false, answer -> {
            FormDialog dialog = dialogs.form(
                    "Let this trial write outside this computer?",
                    "Allow and Run",
                    paragraph(String.join("\n", elsewhere.targets()), "code"),
                    paragraph("Isobar remembers a yes for this project and these targets.", "help"));
            dialog.dangerous()
                    .onConfirm(() -> dialog.work(
                            "Allowing",
                            () -> {
                                remoteTargets.allow(elsewhere);
                                return true;
                            },
                            answer))
                    .show();
            return dialog;
        });
    }

    /** Offers to add a driver to the project's libraries. False if the user declines. */
    boolean offerDriver(WorkflowException.LacksDriver lack) throws InterruptedException {
        return ask(false, answer -> {
            FormDialog dialog = dialogs.form(
                    "Add the database's driver to the project?",
                    "Add and Continue",
                    paragraph(String.valueOf(lack.getMessage())),
                    paragraph(lack.library(), "code"),
                    paragraph("Isobar fetches this library, and lists it in pom.xml.", "help"));
            applyOnConfirm(dialog, lack.remedy(), answer).show();
            return dialog;
        });
    }

    /** Offers to add columns to a sink's table. False if the user declines. */
    boolean offerColumns(WorkflowException.LacksColumns lack) throws InterruptedException {
        return ask(false, answer -> {
            TextArea statements = styled(new TextArea(String.join(";\n", lack.statements()) + ";"), "code");
            statements.setEditable(false);
            statements.setWrapText(true);
            statements.setPrefRowCount(4);
            FormDialog dialog = dialogs.form(
                    "Add the missing columns to the table?",
                    "Alter Table and Continue",
                    paragraph(String.valueOf(lack.getMessage())),
                    FormDialog.item(
                            "SQL",
                            statements,
                            "The rows that are there get null in a new column. Isobar cannot undo this."));
            applyOnConfirm(dialog.width(560).dangerous(), lack.remedy(), answer).show();
            return dialog;
        });
    }

    private static FormDialog applyOnConfirm(
            FormDialog dialog, WorkflowException.Remedy remedy, Consumer<Boolean> answer) {
        return dialog.onConfirm(() -> dialog.work(
                "Adding",
                () -> {
                    remedy.apply();
                    return true;
                },
                answer));
    }

    /** Asks only where a topology would be stopped, there is state to keep or give up, or the profile changes a connection. */
    SubmitProposal.Answer submit(SubmitProposal proposal) throws InterruptedException {
        if (proposal.replacing().isEmpty()
                && !proposal.handover().hasChoice()
                && proposal.overrides().isEmpty()) {
            return proposal.accept(StartMode.CARRY);
        }
        return this.<SubmitProposal.Answer>ask(
                new SubmitProposal.Decline(), answer -> SubmitDialog.show(dialogs, proposal, answer));
    }

    /** Asks only if the last run's state is incompatible with the edited drawing. */
    StartMode continuing(Handover handover) throws InterruptedException {
        if (handover.allows(StartMode.CARRY)) {
            return StartMode.CARRY;
        }
        return this.<Optional<StartMode>>ask(Optional.empty(), answer -> {
                    StartChooser chooser = new StartChooser(handover);
                    FormDialog dialog = dialogs.form("The last run's state cannot be carried", "Run", chooser);
                    chooser.setOnResize(dialog::fit);
                    dialog.width(540)
                            .onConfirm(() -> answer.accept(Optional.of(chooser.read())))
                            .show();
                    return dialog;
                })
                .orElseThrow(InterruptedException::new);
    }

    private <T> T ask(T ifDismissed, Function<Consumer<T>, FormDialog> show) throws InterruptedException {
        BlockingQueue<T> answers = new LinkedBlockingQueue<>();
        AtomicReference<@Nullable FormDialog> dialog = new AtomicReference<>();
        Platform.runLater(() -> dialog.set(show.apply(answers::add).onClosed(() -> answers.add(ifDismissed))));
        try {
            return answers.take();
        } finally {
            Platform.runLater(() -> Optional.ofNullable(dialog.get()).ifPresent(FormDialog::close));
        }
    }
}
