package dev.isobar.app.operate.profiles;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ConnectionCheck;
import dev.isobar.cluster.profile.StormYaml;
import dev.isobar.workflows.clusters.Clusters;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the user can do to profiles. */
public record ProfileActions(
        KnownClusters known,
        Clusters store,
        Dialogs dialogs,
        FileChoosers choosers,
        Background background,
        Consumer<NamedCluster> onAdded) {
    private static final String UNNAMED = "production";

    public void add() {
        open(new ProfileForm(choosers), Optional.empty(), onAdded);
    }

    public void importStormYaml() {
        choosers.open("Import a storm.yaml", Path.of(System.getProperty("user.home")))
                .ifPresent(file -> dialogs.attempt(
                        "Cannot import " + file.getFileName(), () -> StormYaml.read(file, UNNAMED), draft -> {
                            ProfileForm form = new ProfileForm(choosers);
                            form.fill(draft.profile());
                            form.note(draft.notes());
                            open(form, Optional.empty(), onAdded);
                        }));
    }

    /** Edits the cluster's profile, or creates one for a cluster that is known only by its address. */
    public void edit(NamedCluster cluster) {
        open(formOf(cluster), Optional.of(cluster), saved -> {});
    }

    /** Opens the profile's form at the host mapping, with a line for {@code host}. */
    public void mapHost(NamedCluster cluster, String host, Runnable then) {
        ProfileForm form = formOf(cluster);
        form.askAddressOf(host);
        open(form, Optional.of(cluster), saved -> then.run());
    }

    /** Opens the profile's form at the state store. */
    public void addStateStore(NamedCluster cluster, Runnable then) {
        ProfileForm form = formOf(cluster);
        form.askStateStore();
        open(form, Optional.of(cluster), saved -> then.run());
    }

    public void remove(NamedCluster cluster) {
        if (cluster.profile().isEmpty()) {
            known.forget(cluster);
            return;
        }
        dialogs.ask(
                "Remove the profile " + cluster.name() + "?",
                "Its passwords leave the keychain. The cluster and its topologies are not touched.",
                new Dialogs.Answer(
                        "Remove",
                        () -> dialogs.attempt(
                                "Cannot remove " + cluster.name(),
                                () -> {
                                    store.remove(cluster.name());
                                    return cluster;
                                },
                                known::forget)));
    }

    private ProfileForm formOf(NamedCluster cluster) {
        ProfileForm form = new ProfileForm(choosers);
        cluster.profile()
                .ifPresentOrElse(
                        form::edit,
                        () -> form.fill(ClusterProfile.named(UNNAMED)
                                .ui(cluster.connection().address())
                                .build()));
        return form;
    }

    private void open(ProfileForm form, Optional<NamedCluster> from, Consumer<NamedCluster> then) {
        boolean isNew = from.flatMap(NamedCluster::profile).isEmpty();
        VBox results = column("checks");
        Nodes.show(results, false);
        FormDialog dialog = dialogs.form(
                        isNew ? "Add a cluster" : "Edit " + from.orElseThrow().name(), "Save", form, results)
                .width(800);
        dialog.onConfirm(() -> {
            ProfileForm.Draft draft = form.read();
            dialog.work("Saving", () -> save(draft, isNew), profile -> {
                dialog.close();
                NamedCluster cluster = known.saved(profile, from);
                // Reconnect, since open views use the last connection. The explorer shows any failure.
                background.run(cluster::connect, connected -> then.accept(cluster), failure -> then.accept(cluster));
            });
        });
        dialog.offer("Test Connection", () -> {
            ProfileForm.Draft draft = form.read();
            Nodes.show(results, false);
            dialog.fit();
            dialog.work("Testing", () -> test(draft, isNew), checks -> {
                results.getChildren()
                        .setAll(checks.stream().map(ProfileActions::view).toList());
                Nodes.show(results, true);
                dialog.fit();
            });
        });
        dialog.show(form.firstField());
    }

    private ClusterProfile save(ProfileForm.Draft draft, boolean isNew) throws ClusterException {
        refuseTaken(draft, isNew);
        store.save(draft.profile(), draft.secrets());
        return draft.profile();
    }

    private List<ConnectionCheck> test(ProfileForm.Draft draft, boolean isNew) throws ClusterException {
        refuseTaken(draft, isNew);
        return store.test(draft.profile(), draft.secrets());
    }

    /**
     * Refuses a name that is taken. A test needs this too, or it would send the existing profile's passwords to the new
     * hosts.
     */
    private void refuseTaken(ProfileForm.Draft draft, boolean isNew) throws ClusterException {
        if (isNew) {
            store.profiles().checkFree(draft.profile().name());
        }
    }

    private static Node view(ConnectionCheck check) {
        String part = switch (check.part()) {
            case KERBEROS -> "Kerberos";
            case STORM_UI -> "Storm UI";
            case NIMBUS -> "Nimbus";
            case LOG_VIEWER -> "Log viewer";
        };
        FontIcon icon = check.passed()
                ? styled(new FontIcon("fth-check-circle"), "good")
                : styled(new FontIcon("fth-x-circle"), "error");
        return row(check.passed() ? "passed" : "failed", icon, whole(part, "caption"), paragraph(check.message()));
    }
}
