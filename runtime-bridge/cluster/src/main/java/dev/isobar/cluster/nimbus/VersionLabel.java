package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.submit.StormVersion;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;

/**
 * A serialized topology names the Storm whose {@code TopologyBuilder} made it, which here is Isobar's own. Nimbus refuses
 * it unless it has workers of the same major version.
 */
final class VersionLabel {
    private VersionLabel() {}

    /** Labels the topology as the cluster's own {@code storm jar} would, unless the cluster takes it as it is. */
    static void adapt(StormTopology topology, String nimbusVersion, Map<?, ?> clusterConfig) {
        Stream<String> others =
                clusterConfig.get(Config.SUPERVISOR_WORKER_VERSION_CLASSPATH_MAP) instanceof Map<?, ?> map
                        ? map.keySet().stream().map(String::valueOf)
                        : Stream.empty();
        if (topology.is_set_storm_version()
                && Stream.concat(Stream.of(nimbusVersion), others)
                        .noneMatch(offered -> major(offered).equals(major(topology.get_storm_version())))) {
            topology.set_storm_version(nimbusVersion);
        }
    }

    private static Optional<Integer> major(String version) {
        return StormVersion.parse(version).map(StormVersion::major);
    }
}
