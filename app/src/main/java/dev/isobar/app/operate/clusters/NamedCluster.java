package dev.isobar.app.operate.clusters;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sandbox, a profile's cluster or a bare address. It stays the same object while its profile is edited. */
public final class NamedCluster {
    private final Optional<SandboxOnDemand> sandbox;
    private final boolean remembered;
    private volatile Route route;
    private volatile @Nullable Connection connection;

    private record Route(String name, String key, Optional<ClusterProfile> profile, Poller.Question<Cluster> connect) {}

    private record Connection(Route route, Cluster cluster) {}

    private NamedCluster(Optional<SandboxOnDemand> sandbox, Route route) {
        this(sandbox, route, false);
    }

    private NamedCluster(Optional<SandboxOnDemand> sandbox, Route route, boolean remembered) {
        this.remembered = remembered;
        this.sandbox = sandbox;
        this.route = route;
    }

    /** A cluster with no profile, which is forgotten when the window closes. */
    public static NamedCluster at(Cluster cluster) {
        NamedCluster named = new NamedCluster(
                Optional.empty(),
                new Route(
                        cluster.address().replaceFirst("^https?://", ""),
                        cluster.address(),
                        Optional.empty(),
                        () -> cluster));
        named.connection = new Connection(named.route, cluster);
        return named;
    }

    /** The cluster that a history names. It has no {@link #connection()}, and may no longer exist. */
    public static NamedCluster remembered(HistoryKey historyKey) {
        return new NamedCluster(
                Optional.empty(),
                new Route(historyKey.place(), historyKey.cluster(), Optional.empty(), () -> {
                    throw new ClusterException("A history has no connection to its cluster.");
                }),
                true);
    }

    static NamedCluster of(SandboxOnDemand sandbox) {
        return new NamedCluster(
                Optional.of(sandbox),
                new Route(
                        "Sandbox",
                        HistoryKey.SANDBOX,
                        Optional.empty(),
                        () -> sandbox.running()
                                .orElseThrow(() -> new ClusterException(
                                        "The sandbox is not running. It starts with the first Run."))
                                .cluster()));
    }

    static NamedCluster of(ClusterProfile profile, Clusters clusters) {
        return new NamedCluster(Optional.empty(), route(profile, clusters));
    }

    public String name() {
        return route.name();
    }

    /** What histories and alert rules call it. */
    public String key() {
        return route.key();
    }

    public boolean isRemembered() {
        return remembered;
    }

    public boolean isSandbox() {
        return sandbox.isPresent();
    }

    /** Whether it is the sandbox, and that is not running. */
    public boolean isDormant() {
        return sandbox.filter(storm -> storm.running().isEmpty()).isPresent();
    }

    public Optional<ClusterProfile> profile() {
        return route.profile();
    }

    /** Whether Isobar can reach its Nimbus, which a submit and a rebalance need. */
    public boolean takesSubmissions() {
        return isSandbox()
                || profile().filter(profile -> !profile.nimbus().isEmpty()).isPresent();
    }

    public String icon() {
        return remembered ? "fth-rotate-ccw" : isSandbox() ? "fth-box" : "fth-server";
    }

    /** Blocks, since a profile's first use reads the keychain. */
    public Cluster connect() throws ClusterException {
        Route now = route;
        Connection last = connection;
        if (isSandbox() || last == null || !last.route().equals(now)) {
            last = new Connection(now, now.connect().ask());
            connection = last;
        }
        return last.cluster();
    }

    /** What {@link #connect} last gave. There is one wherever a topology of this cluster is known. */
    public Cluster connection() {
        return requireNonNull(connection).cluster();
    }

    void follow(ClusterProfile profile, Clusters clusters) {
        route = route(profile, clusters);
    }

    private static Route route(ClusterProfile profile, Clusters clusters) {
        return new Route(profile.name(), profile.name(), Optional.of(profile), () -> clusters.connect(profile));
    }
}
