package dev.isobar.cluster.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.nimbus.NimbusAddress;
import dev.isobar.cluster.replay.MemoryKeychain;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileStoreTest {
    private final ProfileSecrets secrets = new ProfileSecrets(new MemoryKeychain(), Map.of());

    @TempDir
    Path folder;

    private ProfileStore store() {
        return new ProfileStore(folder.resolve("my clusters"));
    }

    private static ClusterProfile plain(String name) {
        return ClusterProfile.named(name).ui("storm.example:8080").build();
    }

    @Test
    void savesEverySettingAndNoSecret() throws Exception {
        ClusterProfile profile = ClusterProfile.named("prod-eu")
                .ui("https://gw.example/storm/")
                .uiLogin(ClusterProfile.UiAuth.BASIC, "no")
                .nimbus(List.of("n1.example", "n2.example:6628"))
                .nimbusLogin(ClusterProfile.NimbusAuth.DIGEST, "010")
                .trust(folder.resolve("ca.pem"))
                .keyStore(folder.resolve("me.p12"))
                .hostMap(Map.of("3f2a9c", "localhost:18000"))
                .logHosts(List.of("*.storm.example"))
                .workerJava(21)
                .parameters(Map.of("rate", "1e3", "suffix", ""))
                .build();
        secrets.put("prod-eu", ProfileSecret.UI, "hunter2");
        store().save(profile);

        assertThat(store().load("prod-eu"))
                .isEqualTo(profile)
                .isEqualTo(profile.edit("prod-eu").build());
        assertThat(profile.secrets()).containsExactly(ProfileSecret.UI, ProfileSecret.NIMBUS, ProfileSecret.KEY_STORE);
        assertThat(folder.resolve("my clusters").toFile().list()).containsExactly("prod-eu.yaml");
        assertThat(folder.resolve("my clusters/prod-eu.yaml")).content().doesNotContain("hunter2");

        store().remove("prod-eu", secrets);
        assertThat(store().names()).isEmpty();
        assertThat(secrets.has("prod-eu", ProfileSecret.UI)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {version: 2, future: yes}       | newer Isobar
            {ui: storm}                     | version: 1
            {version: 1, uii: storm}        | "uii" is not a setting
            {version: 1, uiAuth: password}  | bad.yaml:1
            {version: 1, nimbus: [null]}    | bad.yaml:1
            {version: 1, nimbus: ["a b"]}   | not a Nimbus address
            {version: 1}                    | needs the address
            {version: 1, ui: [              | bad.yaml:1
            """)
    void aBadFileIsNamedAndSparesTheOthers(String yaml, String message) throws Exception {
        store().save(plain("good"));
        Files.writeString(folder.resolve("my clusters/bad.yaml"), yaml);

        assertThatThrownBy(() -> store().load("bad"))
                .isInstanceOf(ClusterException.class)
                .hasMessageContainingAll("bad.yaml", message);
        assertThat(store().load("good")).isEqualTo(plain("good"));
    }

    @Test
    void doesNotOverwriteANewerFormatOrANearlyEqualName() throws Exception {
        store().save(plain("prod-eu"));
        Path newer = Files.writeString(folder.resolve("my clusters/newer.yaml"), "version: 2");

        assertThatThrownBy(() -> store().save(plain("newer"))).hasMessageContaining("newer Isobar");
        assertThat(newer).hasContent("version: 2");
        assertThatThrownBy(() -> store().save(plain("PROD_EU"))).hasMessageContaining("too like");
        assertThatThrownBy(() -> store().load("../x")).hasMessageContaining("There are: newer, prod-eu.");
        assertThatThrownBy(() -> plain("Sandbox")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void namesOnlyItsOwnHosts() {
        ClusterProfile profile = plain("a")
                .edit("a")
                .logHosts(List.of("*.logs.example"))
                .hostMap(Map.of("box", "tunnel:1"))
                .build();

        assertThat(List.of("STORM.example", "s1.logs.example", "tunnel")).allMatch(profile::names);
        assertThat(List.of("box", "otherlogs.example", "storm.example.org")).noneMatch(profile::names);
    }

    @Test
    void importsDigestFromAStormYaml() throws Exception {
        Files.writeString(
                folder.resolve("jaas.conf"),
                "StormClient {\n x.DigestLoginModule required username=\"bob\" password=\"hunter2\";\n};");
        StormYaml imported = importing("""
                nimbus.seeds: [n1.example, n2.example]
                ui.port: 8744
                topology.acker.executors: null
                storm.thrift.transport: org.apache.storm.security.auth.digest.DigestSaslTransportPlugin
                java.security.auth.login.config: jaas.conf""");

        assertThat(imported.profile())
                .isEqualTo(ClusterProfile.named("prod")
                        .ui("n1.example:8744")
                        .nimbus(List.of("n1.example", "n2.example"))
                        .nimbusLogin(ClusterProfile.NimbusAuth.DIGEST, "bob")
                        .build());
        assertThat(imported.notes()).hasSize(2);
    }

    @Test
    void importsTlsAndSaysWhatItCannotUse() throws Exception {
        ClusterProfile tls = importing("""
                nimbus.seeds: [n1.example]
                nimbus.thrift.client.use.tls: true
                nimbus.thrift.tls.port: 6067
                nimbus.thrift.tls.client.truststore.path: trust.jks
                ui.host: ui.example
                ui.https.port: 8443""").profile();
        assertThat(tls.nimbus()).containsExactly(new NimbusAddress("n1.example", 6067));
        assertThat(tls.trust()).hasValue(folder.resolve("trust.jks"));
        assertThat(tls.ui()).hasValue(URI.create("https://ui.example:8443"));

        StormYaml other = importing("nimbus.seeds: [n1.example]\nstorm.thrift.transport: x.PlainSaslTransportPlugin");
        assertThat(other.profile().nimbus()).isEmpty();
        assertThat(other.notes()).anyMatch(note -> note.contains("PlainSasl"));
        assertThatThrownBy(() -> importing("ui.port: 1")).hasMessageContaining("nimbus.seeds");
    }

    @Test
    void importsKerberosWithTheJaasFileAndKeytabThatWereCopiedBesideIt() throws Exception {
        Files.writeString(folder.resolve("storm_jaas.conf"), """
                StormServer { com.sun.security.auth.module.Krb5LoginModule required principal="nimbus/n1@EXAMPLE.COM"; };
                // The client's.
                StormClient { com.sun.security.auth.module.Krb5LoginModule required
                  useKeyTab=true keyTab="/no/such/keytabs/ci.keytab" serviceName=nimbus principal="ci@EXAMPLE.COM"; };""");
        String yaml = """
                nimbus.seeds: [n1.example]
                storm.thrift.transport: org.apache.storm.security.auth.kerberos.KerberosSaslTransportPlugin
                java.security.auth.login.config: /no/such/conf/storm_jaas.conf
                ui.filter: org.apache.hadoop.security.authentication.server.AuthenticationFilter
                ui.filter.params: {type: kerberos}
                topology.auto-credentials: [org.apache.storm.security.auth.kerberos.AutoTGT]""";
        ProfileBuilder expected = ClusterProfile.named("prod")
                .ui("n1.example:8080")
                .uiLogin(ClusterProfile.UiAuth.KERBEROS, "")
                .nimbus(List.of("n1.example"))
                .nimbusLogin(ClusterProfile.NimbusAuth.KERBEROS, "")
                .nimbusService("nimbus")
                .autoCredentials(List.of("AutoTGT"));

        StormYaml withoutKeytab = importing(yaml);
        assertThat(withoutKeytab.profile()).isEqualTo(expected.build());
        assertThat(withoutKeytab.notes())
                .anyMatch(note -> note.contains("ci.keytab cannot be read"))
                .anyMatch(note -> note.contains("gives your Kerberos ticket"));

        Path keytab = Files.createFile(folder.resolve("ci.keytab"));
        ClusterProfile imported = importing(yaml).profile();
        assertThat(imported)
                .isEqualTo(
                        expected.kerberos(new KerberosIdentity("ci@EXAMPLE.COM", Optional.of(keytab), Optional.empty()))
                                .build());
        assertThat(imported.secrets()).isEmpty();
        store().save(imported);
        assertThat(store().load("prod")).isEqualTo(imported);

        Files.writeString(folder.resolve("storm_jaas.conf"), "StormClient { x required password hunter2; };");
        assertThat(importing(yaml).notes().toString())
                .contains("not a JAAS file")
                .doesNotContain("hunter2");
    }

    private StormYaml importing(String yaml) throws Exception {
        return StormYaml.read(Files.writeString(folder.resolve("storm.yaml"), yaml), "prod");
    }
}
