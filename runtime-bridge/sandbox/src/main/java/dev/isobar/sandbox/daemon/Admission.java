package dev.isobar.sandbox.daemon;

import dev.isobar.sandbox.access.SandboxKey;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.nimbus.ITopologyValidator;
import org.apache.storm.utils.WrappedInvalidTopologyException;

/** Validates and cleans a submitted topology's name and config, so that no topology breaks or opens up the sandbox. */
public final class Admission implements ITopologyValidator {
    /** A Supervisor halts over a name that URL encoding changes, and here Nimbus shares its JVM. */
    private static final Pattern SAFE_NAME = Pattern.compile("[A-Za-z0-9_-]+");

    /**
     * Prefixes of the settings that say where a worker listens and connects. A topology's values would override the
     * sandbox's.
     */
    private static final List<String> SANDBOX_SETTINGS = List.of(
            Config.STORM_MESSAGING_TRANSPORT,
            Config.STORM_MESSAGING_NETTY_AUTHENTICATION,
            Config.TOPOLOGY_WORKER_NIMBUS_THRIFT_CLIENT_USE_TLS,
            SandboxKey.FILE_SETTING,
            StormSettings.SANDBOX,
            "drpc.",
            "storm.messaging.netty.tls.",
            "storm.thrift.",
            "storm.zookeeper.",
            "storm.local.",
            "transactional.zookeeper.",
            "supervisor.thrift.",
            "nimbus.");

    @Override
    public void prepare(Map<String, Object> clusterConfig) {}

    @Override
    public void validate(String name, Map<String, Object> config, StormTopology topology)
            throws InvalidTopologyException {
        if (!SAFE_NAME.matcher(name).matches()) {
            throw new WrappedInvalidTopologyException(
                    "The topology name '" + name + "' may hold only the letters A to Z, digits, _ and -");
        }
        config.keySet().removeIf(setting -> SANDBOX_SETTINGS.stream().anyMatch(setting::startsWith));
    }
}
