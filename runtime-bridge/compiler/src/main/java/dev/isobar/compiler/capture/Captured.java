package dev.isobar.compiler.capture;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a main class would have submitted.
 *
 * @param topologies at least one, in the order of their submits
 * @param caution why the main class may have had more topologies to submit
 */
public record Captured(List<Submit> topologies, Optional<String> caution) {
    /**
     * One topology.
     *
     * @param thriftFile a file with the Thrift form of the {@code StormTopology}
     * @param config as JSON
     * @param inactive whether its spouts were to start switched off
     */
    public record Submit(
            String name, String thriftFile, String config, Map<String, String> credentials, boolean inactive)
            implements Serializable {
        /** Leaves out the credentials. */
        @Override
        public String toString() {
            return name;
        }
    }
}
