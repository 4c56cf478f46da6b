package dev.isobar.app.operate.profiles;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.dialog.FormDialog.field;
import static dev.isobar.app.kit.dialog.FormDialog.item;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.isobar.api.Secrets;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.nimbus.NimbusAddress;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ClusterProfile.NimbusAuth;
import dev.isobar.cluster.profile.ClusterProfile.UiAuth;
import dev.isobar.cluster.profile.ProfileSecret;
import dev.isobar.cluster.submit.Compatibility;
import java.net.URI;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** The fields of a profile and its passwords. */
final class ProfileForm extends VBox {
    private static final int NEWEST_JAVA = 99;

    private final FileChoosers choosers;
    private final Label notes = paragraph("", "caution");
    private final TextField name = field("", "production");
    private final TextField ui = field("", "https://storm.example.com:8080");
    private final ComboBox<UiAuth> uiAuth = Choices.list(List.of(UiAuth.values()), auth -> switch (auth) {
        case NONE -> "None";
        case BASIC -> "Basic";
        case BEARER -> "Bearer token";
        case KERBEROS -> "Kerberos";
    });
    private final TextField uiUser = new TextField();
    private final TextField nimbus = field("", "nimbus1.example.com, nimbus2.example.com:6627");
    private final ComboBox<NimbusAuth> nimbusAuth = Choices.list(List.of(NimbusAuth.values()), auth -> switch (auth) {
        case NONE -> "None";
        case DIGEST -> "Digest";
        case TLS -> "TLS";
        case KERBEROS -> "Kerberos";
    });
    private final TextField nimbusUser = new TextField();
    private final CheckBox readOnly = new CheckBox("Read-only: watch this cluster, and change nothing on it");
    private final TextField principal = field("", "Whoever ran kinit");
    private final TextField nimbusService = field("", ClusterProfile.USUAL_NIMBUS_SERVICE);
    private final TextField keytab = field("", "None: use the ticket from kinit");
    private final TextField ticketCache = field("", "Your own");
    private final CheckBox forwardTicket = new CheckBox("Give the workers this ticket at each submit (AutoTGT)");
    private final TextField plugins = field("", "org.apache.storm.security.auth.AutoSSL");
    private final TextField trust = field("", "A PEM file, or a .jks or .p12 trust store");
    private final TextField keyStore = field("", "A .p12 or .jks key store");
    private final TextArea hostMap = area("3f2a9c41d0e7 = localhost:18000");
    private final TextField logHosts = field("", "*.storm.example.com");
    private final TextField workerJava = new TextField(String.valueOf(Compatibility.LEAST_JAVA));
    private final TextArea parameters = area("topic = orders");
    private final TextArea connections = area("shop.database = jdbc:postgresql://db.example.com/shop");
    private final TextField stateUrl =
            field("", "redis://host:6379, jdbc:postgresql://host/database or file:/shared/folder");
    private final TextField stateUser = field("", "For SQL");
    private final Map<ProfileSecret, PasswordField> passwords = new EnumMap<>(ProfileSecret.class);
    private final TabPane tabs = styled(new TabPane(), "form-tabs", Styles.DENSE);
    private final Tab logs = tab(
            "Log Viewers",
            item(
                    "Host mapping",
                    hostMap,
                    "One a line: the cluster's name for a host = the host, host:port or URL at which this computer reaches its log viewer."),
            item(
                    "Other hosts that may be sent Storm UI's credentials",
                    logHosts,
                    "Storm UI's own host and the mapped ones always may."));
    private final Tab state = tab(
            "State Store",
            item(
                    "State store address",
                    stateUrl,
                    "Where this cluster's workers keep checkpoints, unless a drawing names a store. Every worker must reach it."),
            row("pair", growing(item("State store user", stateUser, "")), growing(password(ProfileSecret.STATE_STORE))),
            paragraph(
                    "The password is kept in this computer's keychain. Type ${secret:name} to use a secret instead.",
                    "help"));
    private Node firstField = name;

    /** The secret that the saved profile names as its store's password; empty for none. */
    private String stateSecret = "";

    /** What was typed. A password that was left empty stays as it is in the keychain. */
    record Draft(ClusterProfile profile, Map<ProfileSecret, String> secrets) {
        @Override
        public String toString() {
            return profile.name();
        }
    }

    ProfileForm(FileChoosers choosers) {
        this.choosers = choosers;
        getStyleClass().add("dialog-form");
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        Tab addresses = tab(
                "Addresses",
                cells(item("Name", name, ""), item("Storm UI address, with any proxy's path", ui, "")),
                cells(
                        item("Storm UI sign-in", uiAuth, ""),
                        item("Storm UI user", uiUser, ""),
                        password(ProfileSecret.UI)),
                item("Nimbus hosts, to submit and rebalance", nimbus, ""),
                cells(
                        item("Nimbus sign-in", nimbusAuth, ""),
                        item("Nimbus user", nimbusUser, ""),
                        password(ProfileSecret.NIMBUS)),
                readOnly);
        Tab kerberos = tab(
                "Kerberos",
                row(
                        "pair",
                        growing(item("Principal", principal, "")),
                        growing(item("Nimbus's service name", nimbusService, ""))),
                file("Keytab", keytab),
                file("Ticket cache", ticketCache),
                forwardTicket,
                paragraph("Choose Kerberos as the sign-in of Storm UI or Nimbus under Addresses.", "help"));
        Tab certificates = tab(
                "Certificates",
                file("Private CA", trust, password(ProfileSecret.TRUST_STORE)),
                file("Client certificate", keyStore, password(ProfileSecret.KEY_STORE)),
                paragraph(
                        "Certificates and their host names are always verified. Passwords are kept in this computer's keychain.",
                        "help"));
        Tab submitting = tab(
                "Submitting",
                item("Parameters", parameters, "One a line: name = the value of a project's ${name} on this cluster."),
                item(
                        "The workers' Java release, at least",
                        workerJava,
                        "The cluster's own version may raise it: Storm 3 runs on 25. A jar that needs a newer one is refused before anything is stopped."),
                item("Other plug-ins for topology.auto-credentials", plugins, ""));
        Tab overrides = tab(
                "Connections",
                item(
                        "Overrides of connections",
                        connections,
                        "One a line: connection.key = the value on this cluster. The keys are those in the project's connections.yaml, such as database, servers, url, user and password. Write a password as ${secret:name}."));
        tabs.getTabs().addAll(addresses, overrides, state, submitting, kerberos, certificates, logs);
        markWhenSet(overrides, connections);
        markWhenSet(state, stateUrl);
        markWhenSet(submitting, parameters, plugins);
        markWhenSet(kerberos, principal, keytab, ticketCache);
        markWhenSet(certificates, trust, keyStore);
        markWhenSet(logs, hostMap, logHosts);
        uiUser.disableProperty().bind(uiAuth.valueProperty().isNotEqualTo(UiAuth.BASIC));
        nimbusUser.disableProperty().bind(nimbusAuth.valueProperty().isNotEqualTo(NimbusAuth.DIGEST));
        requireNonNull(passwords.get(ProfileSecret.UI))
                .disableProperty()
                .bind(uiAuth.valueProperty()
                        .isEqualTo(UiAuth.NONE)
                        .or(uiAuth.valueProperty().isEqualTo(UiAuth.KERBEROS)));
        requireNonNull(passwords.get(ProfileSecret.NIMBUS)).disableProperty().bind(nimbusUser.disableProperty());
        getChildren().addAll(notes, tabs);
        note(List.of());
    }

    /** The control that gets the focus first. */
    Node firstField() {
        return firstField;
    }

    void note(List<String> sentences) {
        say(notes, String.join("\n", sentences));
    }

    /** Fills the form with a saved profile. The name is locked, because the keychain stores the passwords under it. */
    void edit(ClusterProfile profile) {
        fill(profile);
        name.setDisable(true);
        passwords.values().forEach(field -> field.setPromptText("Unchanged"));
        firstField = ui;
    }

    void fill(ClusterProfile profile) {
        name.setText(profile.name());
        ui.setText(profile.ui().map(URI::toString).orElse(""));
        uiAuth.setValue(profile.uiLogin().auth());
        uiUser.setText(profile.uiLogin().user());
        nimbus.setText(profile.nimbus().stream().map(NimbusAddress::toString).collect(joining(", ")));
        nimbusAuth.setValue(profile.nimbusLogin().auth());
        nimbusUser.setText(profile.nimbusLogin().user());
        readOnly.setSelected(profile.readOnly());
        principal.setText(profile.kerberos().principal());
        keytab.setText(profile.kerberos().keytab().map(Path::toString).orElse(""));
        ticketCache.setText(profile.kerberos().ticketCache().map(Path::toString).orElse(""));
        nimbusService.setText(profile.nimbusService());
        forwardTicket.setSelected(profile.autoCredentials().contains(KerberosLogin.AUTO_TGT));
        plugins.setText(profile.autoCredentials().stream()
                .filter(plugin -> !plugin.equals(KerberosLogin.AUTO_TGT))
                .collect(joining(", ")));
        trust.setText(profile.trust().map(Path::toString).orElse(""));
        keyStore.setText(profile.keyStore().map(Path::toString).orElse(""));
        hostMap.setText(NameValueLines.write(profile.hostMap().targets()));
        logHosts.setText(String.join(", ", profile.logHosts()));
        workerJava.setText(String.valueOf(profile.workerJava()));
        parameters.setText(NameValueLines.write(profile.parameters()));
        connections.setText(NameValueLines.write(profile.connections()));
        ClusterProfile.StateStore store = profile.stateStore().orElse(ClusterProfile.StateStore.NONE);
        stateUrl.setText(store.url());
        stateUser.setText(store.user());
        stateSecret = store.password();
    }

    void askStateStore() {
        tabs.getSelectionModel().select(state);
        firstField = stateUrl;
    }

    void askAddressOf(String host) {
        Map<String, String> targets = NameValueLines.read(hostMap);
        String present = Objects.requireNonNullElse(targets.remove(host), "");
        targets.put(host, present);
        hostMap.setText(NameValueLines.write(targets));
        hostMap.end();
        tabs.getSelectionModel().select(logs);
        firstField = hostMap;
    }

    /** Throws {@link IllegalArgumentException} with a sentence for the user. */
    Draft read() {
        ClusterProfile profile = ClusterProfile.named(name.getText().strip())
                .ui(ui.getText().strip())
                .uiLogin(uiAuth.getValue(), user(uiUser))
                .nimbus(list(nimbus))
                .nimbusLogin(nimbusAuth.getValue(), user(nimbusUser))
                .readOnly(readOnly.isSelected())
                .kerberos(new KerberosIdentity(
                        principal.getText().strip(),
                        Optional.ofNullable(path(keytab)),
                        Optional.ofNullable(path(ticketCache))))
                .nimbusService(nimbusService.getText())
                .autoCredentials(Stream.concat(
                                forwardTicket.isSelected() ? Stream.of(KerberosLogin.AUTO_TGT) : Stream.empty(),
                                list(plugins).stream())
                        .toList())
                .trust(path(trust))
                .keyStore(path(keyStore))
                .hostMap(NameValueLines.read(hostMap))
                .logHosts(list(logHosts))
                .workerJava(FormDialog.number(workerJava, Compatibility.LEAST_JAVA, NEWEST_JAVA))
                .parameters(NameValueLines.read(parameters))
                .connections(NameValueLines.read(connections))
                .stateStore(new ClusterProfile.StateStore(
                        stateUrl.getText().strip(), stateUser.getText().strip(), stateSecret()))
                .build();
        Map<ProfileSecret, String> typed = new EnumMap<>(ProfileSecret.class);
        passwords.forEach((secret, field) -> {
            if (profile.secrets().contains(secret) && !field.getText().isEmpty()) {
                typed.put(secret, field.getText());
            }
        });
        return new Draft(profile, typed);
    }

    private String stateSecret() {
        String typed = requireNonNull(passwords.get(ProfileSecret.STATE_STORE)).getText();
        return typed.isEmpty() ? stateSecret : Secrets.isReference(typed) ? typed : "";
    }

    private VBox password(ProfileSecret secret) {
        String caption = secret.label().substring(0, 1).toUpperCase(Locale.ROOT)
                + secret.label().substring(1);
        return item(caption, passwords.computeIfAbsent(secret, absent -> new PasswordField()), "");
    }

    private Node file(String caption, TextField path, Node... after) {
        Button browse = new Action(
                        "Browse…",
                        () -> choosers.open(caption, Path.of(System.getProperty("user.home")))
                                .ifPresent(file -> path.setText(file.toString())))
                .button();
        HBox row = row("pair", growing(item(caption, path, "")), browse);
        row.getChildren().addAll(after);
        row.setAlignment(Pos.BOTTOM_LEFT);
        return row;
    }

    /** The first is narrow, and the others share the rest. */
    private static Node cells(VBox first, VBox... others) {
        HBox row = row("pair", styled(first, "narrow"));
        Stream.of(others).forEach(cell -> row.getChildren().add(growing(cell)));
        return row;
    }

    private static Tab tab(String title, Node... items) {
        return new Tab(title, column("dialog-form", items));
    }

    /** Ticks a tab that holds a value, so that none goes unseen behind the first. */
    private static void markWhenSet(Tab tab, TextInputControl... fields) {
        FontIcon tick = styled(new FontIcon("fth-check"), "set");
        tick.setAccessibleText("Has values");
        Runnable mark = () -> tab.setGraphic(
                Stream.of(fields).allMatch(field -> field.getText().isBlank()) ? null : tick);
        Stream.of(fields).forEach(field -> field.textProperty().subscribe(mark));
    }

    private static TextArea area(String example) {
        TextArea area = styled(new TextArea(), "code");
        area.setPromptText(example);
        area.setPrefRowCount(4);
        return area;
    }

    private static String user(TextField field) {
        return field.isDisabled() ? "" : field.getText().strip();
    }

    private static List<String> list(TextField field) {
        return Stream.of(field.getText().split("[,\\s]+"))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static @Nullable Path path(TextField field) {
        return field.getText().isBlank() ? null : Path.of(field.getText().strip());
    }
}
