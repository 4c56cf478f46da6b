package dev.isobar.engine.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Secrets;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.ProbeConfig;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.generated.Credentials;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** Gathers, on the machine that submits a topology, what goes to the cluster with it. */
public final class Launch {

    /** Where a jar keeps its plan. */
    public static final String PLAN_ENTRY = "isobar/plan.json";

    /** A scheme has two letters or more, unlike a Windows drive. */
    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z][a-z0-9+.-]+:");

    private Launch() {}

    /** Adds the jar's plan, if it has one, and switches the probe on. */
    public static Config complete(Config config) throws Exception {
        Map<String, Object> client = Utils.readStormConfig();
        // Local mode has no Nimbus to ask, and no worker's folder for the probe to write in.
        if (!ProbeConfig.isOff(config) && !ProbeConfig.isOff(client) && !NimbusClient.isLocalOverride()) {
            // Only Nimbus knows the cluster's hooks, reporters and wait strategies, which the probe's settings must
            // repeat.
            client.putAll(config);
            client.putAll(Utils.readCommandLineOpts());
            NimbusClient.withConfiguredClient(
                    nimbus -> ProbeConfig.addTo(config, Utils.parseJson(nimbus.getNimbusConf())), client);
        }
        try (InputStream plan = Launch.class.getResourceAsStream("/" + PLAN_ENTRY)) {
            if (plan != null) {
                config.put(ConfigKeys.PLAN, new String(plan.readAllBytes(), UTF_8));
            }
        }
        return config;
    }

    /** Reads secrets from the environment. They travel as Storm credentials, since a config is public. */
    public static SubmitOptions secrets(String... names) {
        Map<String, String> credentials = new HashMap<>();
        for (String name : names) {
            String value = System.getenv(Secrets.variable(name));
            if (value == null) {
                throw new IllegalStateException("The secret " + name + " has no value. Set " + Secrets.variable(name)
                        + ". Set it empty if the workers have it in their own environment");
            }
            if (!value.isEmpty()) {
                credentials.put(Secrets.credentialKey(name), value);
            }
        }
        SubmitOptions options = new SubmitOptions(TopologyInitialStatus.ACTIVE);
        options.set_creds(new Credentials(credentials));
        return options;
    }

    /** Makes a path absolute. In a worker a relative path would lie in a folder that is deleted with the topology. */
    public static String path(String path) {
        if (ADDRESS.matcher(path).lookingAt()) {
            throw new IllegalArgumentException("This topology was built to use a file, and was given an address");
        }
        // A path that starts with / is meant for the workers, so it stays as it is even on Windows.
        return path.startsWith("/")
                ? path
                : Path.of(path).toAbsolutePath().normalize().toString();
    }
}
