package dev.isobar.components.testing;

import dev.isobar.api.Krb5Conf;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * MIT's KDC on loopback, with the realm {@link #REALM}. It becomes this JVM's Kerberos config, which looks nothing up in
 * DNS.
 */
public final class Kdc implements AutoCloseable {
    public static final String REALM = "ISOBAR.TEST";

    private static final String CLIENT_CONFIG = """
            [libdefaults]
              default_realm = ISOBAR.TEST
              dns_lookup_kdc = false
              dns_lookup_realm = false
              dns_uri_lookup = false
              dns_canonicalize_hostname = false
              rdns = false
              udp_preference_limit = 1
              forwardable = true
              renew_lifetime = 7d
            [realms]
              ISOBAR.TEST = {
                kdc = 127.0.0.1:%d
              }
            """;
    private static final String SERVER_CONFIG = """
            [kdcdefaults]
              kdc_listen = 127.0.0.1:%1$d
              kdc_tcp_listen = 127.0.0.1:%1$d
            [realms]
              ISOBAR.TEST = {
                database_name = %2$s/principals
                key_stash_file = %2$s/stash
                max_renewable_life = 7d
              }
            [logging]
              default = STDERR
            """;

    private final Path folder = Files.createTempDirectory("isobar-kdc");
    private final int port = Programs.freePort();
    private Process server;

    public Kdc() throws Exception {
        Files.writeString(config(), CLIENT_CONFIG.formatted(port));
        Files.writeString(folder.resolve("kdc.conf"), SERVER_CONFIG.formatted(port, folder));
        Programs.run(folder, command(program("kdb5_util"), "create", "-s", "-P", "master"));
        start(program("krb5kdc"), "-n");
        System.setProperty(Krb5Conf.PROPERTY, config().toString());
    }

    public Path config() {
        return folder.resolve("krb5.conf");
    }

    /** Adds a user, or a service such as {@code HTTP/host}, and returns its keytab. */
    public Path add(String principal) throws Exception {
        admin("addprinc", "-randkey", "+requires_preauth", principal);
        return changeKey(principal);
    }

    /** Returns a new keytab. The earlier ones no longer work. */
    public Path changeKey(String principal) throws Exception {
        Path keytab = Files.createTempDirectory(folder, "keys").resolve("a keytab");
        admin("ktadd", "-k", keytab.toString(), principal);
        return keytab;
    }

    public void remove(String principal) throws Exception {
        admin("delprinc", principal);
    }

    /** Puts a ticket into the cache. */
    public void kinit(Path cache, String principal, Path keytab, String... options) throws Exception {
        Stream<String> start = Stream.of(program("kinit"), "-c", cache.toString(), "-k", "-t", keytab.toString());
        Programs.run(
                folder,
                command(Stream.of(start, Stream.of(options), Stream.of(principal))
                        .flatMap(words -> words)
                        .toArray(String[]::new)));
    }

    /** Starts it again with its clock off by an offset such as {@code +1h}. */
    public void shiftClock(String offset) throws Exception {
        stop();
        start(program("faketime"), "-f", offset, program("krb5kdc"), "-n");
    }

    public void stop() throws InterruptedException {
        // Faketime ends with its child, and then cleans up after itself.
        server.children().findFirst().orElse(server.toHandle()).destroyForcibly();
        server.waitFor();
    }

    private void start(String... words) throws Exception {
        server = Programs.start(folder, command(words));
        Await.until(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    private void admin(String... request) throws Exception {
        Programs.run(
                folder,
                command(Stream.concat(Stream.of(program("kadmin.local"), "-p", "admin"), Stream.of(request))
                        .toArray(String[]::new)));
    }

    private static String program(String name) {
        return Programs.find(name, Path.of("/usr/sbin")).toString();
    }

    private List<String> command(String... words) {
        return Stream.concat(
                        Stream.of(
                                "env",
                                "KRB5_CONFIG=" + config(),
                                "KRB5_KDC_PROFILE=" + folder.resolve("kdc.conf"),
                                "KRB5CCNAME=" + folder.resolve("unused")),
                        Stream.of(words))
                .toList();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        stop();
        PathUtils.deleteDirectory(folder);
    }
}
