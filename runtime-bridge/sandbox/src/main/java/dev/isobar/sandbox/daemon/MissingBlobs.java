package dev.isobar.sandbox.daemon;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import org.apache.storm.daemon.supervisor.AdvancedFSOps;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.ConfigUtils;

/**
 * Keeps a Supervisor alive when a topology is killed or rebalanced before its files have arrived. Storm allows for that
 * by catching FileNotFoundException, but its reads throw NoSuchFileException, on which it halts the JVM.
 */
final class MissingBlobs extends ConfigUtils {
    private MissingBlobs() {}

    static void tolerate() {
        ConfigUtils.setInstance(new MissingBlobs());
    }

    @Override
    public Map<String, Object> readSupervisorStormConfImpl(Map<String, Object> config, String topologyId)
            throws IOException {
        try {
            return super.readSupervisorStormConfImpl(config, topologyId);
        } catch (NoSuchFileException e) {
            throw new FileNotFoundException(e.getMessage());
        }
    }

    @Override
    public StormTopology readSupervisorTopologyImpl(Map<String, Object> config, String topologyId, AdvancedFSOps files)
            throws IOException {
        try {
            return super.readSupervisorTopologyImpl(config, topologyId, files);
        } catch (NoSuchFileException e) {
            throw new FileNotFoundException(e.getMessage());
        }
    }
}
