package dev.isobar.cluster.http;

import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where to find hosts that the cluster calls by a name which this machine cannot reach, such as a container's.
 *
 * @param targets by the cluster's name for a host: {@code host}, {@code host:port}, or the URL of its log viewer
 */
public record HostMap(Map<String, String> targets) {
    public static final HostMap NONE = new HostMap(Map.of());

    /** Throws {@link IllegalArgumentException}, with a sentence for the user, for a target that is no address. */
    public HostMap {
        targets = Collections.unmodifiableMap(new TreeMap<>(targets));
        targets.values().forEach(Http::address);
    }

    /** The host to connect to. */
    public String hostFor(String host) {
        return Http.address(targets.getOrDefault(host, host)).getHost();
    }

    /** The hosts that are mapped to. */
    public List<String> targetHosts() {
        return targets.keySet().stream().map(this::hostFor).toList();
    }

    /** The address of a host's log viewer, given the scheme and port that the cluster's config names. */
    public URI logViewer(String scheme, String host, int port) {
        String target = targets.getOrDefault(host, host);
        if (target.contains("://")) {
            return Http.address(target);
        }
        return Http.address(scheme + "://" + target + (Http.address(target).getPort() < 0 ? ":" + port : ""));
    }
}
