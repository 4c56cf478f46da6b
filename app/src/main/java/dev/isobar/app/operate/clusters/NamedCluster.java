package dev.isobar.app.operate.clusters;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetWatch;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.workflows.clusters.AcknowledgedErrors;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sandbox, a profile's cluster or a bare address. It stays the same object while its profile is edited. */
public final class NamedCluster {
    private final Optional<SandboxOnDemand> sandbox;
    private final boolean historyOnly;
    private volatile Endpoint endpoint;
    private volatile @Nullable Connection connection;
    private @Nullable Watching watching;

    private record Watching(Cluster cluster, FleetWatch watch) {}

    private record Endpoint(
            String name, String key, Optional<ClusterProfile> profile, Poller.Question<Cluster> connect) {}

    private record Connection(Endpoint endpoint, Cluster cluster) {}

    private NamedCluster(Optional<SandboxOnDemand> sandbox, Endpoint endpoint, boolean historyOnly) {
        this.historyOnly = historyOnly;
        this.sandbox = sandbox;
        this.endpoint = endpoint;
    }

    /** A cluster with no profile, which is forgotten when the window closes. */
    public static NamedCluster at(Cluster cluster) {
        String name = cluster.address().replaceFirst("^https?://", "");
        Endpoint endpoint = new Endpoint(name, cluster.address(), Optional.empty(), () -> cluster);
        NamedCluster named = new NamedCluster(Optional.empty(), endpoint, false);
        named.connection = new Connection(endpoint, cluster);
        return named;
    }

    /** A cluster that is known only from a stored history. It has no {@link #connection()}, and may no longer exist. */
    public static NamedCluster historyOnly(HistoryKey historyKey) {
        Endpoint none = new Endpoint(historyKey.place(), historyKey.cluster(), Optional.empty(), () -> {
            throw new ClusterException("A history has no connection to its cluster.");
        });
        return new NamedCluster(Optional.empty(), none, true);
    }

    static NamedCluster of(SandboxOnDemand sandbox, AcknowledgedErrors errors) {
        Poller.Question<Cluster> connect = () -> errors.markedIn(sandbox.running()
                .orElseThrow(() -> new ClusterException("The sandbox is not running. It starts with the first Run."))
                .cluster());
        return new NamedCluster(
                Optional.of(sandbox), new Endpoint("Sandbox", HistoryKey.SANDBOX, Optional.empty(), connect), false);
    }

    static NamedCluster of(ClusterProfile profile, Clusters clusters) {
        return new NamedCluster(Optional.empty(), endpoint(profile, clusters), false);
    }

    public String name() {
        return endpoint.name();
    }

    /** Identifies the cluster in histories and alert rules. */
    public String key() {
        return endpoint.key();
    }

    public boolean isHistoryOnly() {
        return historyOnly;
    }

    public boolean isSandbox() {
        return sandbox.isPresent();
    }

    /** Whether this is the sandbox and the sandbox is not running. */
    public boolean isStoppedSandbox() {
        return sandbox.filter(storm -> storm.running().isEmpty()).isPresent();
    }

    public Optional<ClusterProfile> profile() {
        return endpoint.profile();
    }

    public boolean isReadOnly() {
        return profile().filter(ClusterProfile::readOnly).isPresent();
    }

    /** Whether Isobar can submit and rebalance there. */
    public boolean takesSubmissions() {
        return hasNimbus() && !isReadOnly();
    }

    public boolean hasNimbus() {
        return isSandbox()
                || profile().filter(profile -> !profile.nimbus().isEmpty()).isPresent();
    }

    public String icon() {
        return historyOnly ? "fth-rotate-ccw" : isSandbox() ? "fth-box" : "fth-server";
    }

    /** Blocks, since a profile's first use reads the keychain. */
    public Cluster connect() throws ClusterException {
        Endpoint now = endpoint;
        Connection last = connection;
        if (isSandbox() || last == null || !last.endpoint().equals(now)) {
            last = new Connection(now, now.connect().ask());
            connection = last;
        }
        return last.cluster();
    }

    /** The latest result of {@link #connect}. Safe to call once a topology of this cluster has been listed. */
    public Cluster connection() {
        return requireNonNull(connection).cluster();
    }

    /** How its topologies are doing. It blocks. All views share one watch, and so one budget of requests. */
    public synchronized Fleet fleet() throws ClusterException {
        if (isStoppedSandbox()) {
            return new Fleet(List.of(), Optional.empty());
        }
        Cluster cluster = connect();
        if (watching == null || !watching.cluster().equals(cluster)) {
            watching = new Watching(cluster, new FleetWatch(cluster));
        }
        return watching.watch().refresh();
    }

    void follow(ClusterProfile profile, Clusters clusters) {
        endpoint = endpoint(profile, clusters);
    }

    private static Endpoint endpoint(ClusterProfile profile, Clusters clusters) {
        return new Endpoint(profile.name(), profile.name(), Optional.of(profile), () -> clusters.connect(profile));
    }
}
