package dev.isobar.sandbox.access;

import java.util.Map;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import org.apache.storm.shade.org.apache.zookeeper.server.auth.DigestLoginModule;

/**
 * The JAAS sections with which ZooKeeper's server and clients authenticate. They are set in code, since a JAAS file
 * named by the system property would turn on Storm's ACL mode and displace a topology's own file.
 */
public final class ZooKeeperLogin extends Configuration {
    private static final String USER = "isobar";

    private final String password;
    private final Configuration others;

    private ZooKeeperLogin(String password, Configuration others) {
        this.password = password;
        this.others = others;
    }

    /** Applies to the whole JVM, so it is for the daemon and the workers only. */
    public static void install(SandboxKey secret) {
        // ZooKeeper's FIPS mode, which is on by default, rules out DIGEST-MD5.
        System.setProperty("zookeeper.fips-mode", "false");
        setConfiguration(new ZooKeeperLogin(secret.zooKeeperPassword(), getConfiguration()));
    }

    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String section) {
        return switch (section) {
            case "Server" -> digest(Map.of("user_" + USER, password));
            case "Client" -> digest(Map.of("username", USER, "password", password));
            default -> others.getAppConfigurationEntry(section);
        };
    }

    private static AppConfigurationEntry[] digest(Map<String, String> options) {
        return new AppConfigurationEntry[] {
            new AppConfigurationEntry(DigestLoginModule.class.getName(), LoginModuleControlFlag.REQUIRED, options)
        };
    }
}
