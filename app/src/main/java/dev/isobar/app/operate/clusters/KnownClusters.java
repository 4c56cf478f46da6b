package dev.isobar.app.operate.clusters;

import dev.isobar.app.kit.background.Background;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The sandbox, then the profiles and bare addresses. Use it only on the JavaFX thread. */
public final class KnownClusters {
    private final Clusters store;
    private final Background background;
    private final NamedCluster sandbox;
    private final ObservableList<NamedCluster> all;
    private final ObjectProperty<NamedCluster> chosen;
    private final BooleanProperty timestamped = new SimpleBooleanProperty();
    private final StringProperty faults = new SimpleStringProperty("");
    private Background.Job loading = Background.Job.NONE;

    private record Stored(List<String> names, List<ClusterProfile> profiles, List<String> faults) {}

    public KnownClusters(SandboxOnDemand onDemand, Clusters store, Background background) {
        this.store = store;
        this.background = background;
        sandbox = NamedCluster.of(onDemand, store.acknowledgedErrors());
        all = FXCollections.observableArrayList(List.of(sandbox));
        chosen = new SimpleObjectProperty<>(sandbox);
    }

    public NamedCluster sandbox() {
        return sandbox;
    }

    /** The list also fires a change when a cluster's profile is edited. */
    public ObservableList<NamedCluster> all() {
        return all;
    }

    /**
     * The cluster that Run submits to. Each window starts with the sandbox, so that nobody submits to production by
     * accident.
     */
    public ObjectProperty<NamedCluster> chosen() {
        return chosen;
    }

    /** Whether the chosen cluster passes a test, which is made again when its profile is edited. */
    public ObservableValue<Boolean> chosenIs(Predicate<NamedCluster> test) {
        return Bindings.createBooleanBinding(() -> test.test(chosen.get()), chosen, all);
    }

    /** Whether a submit adds the time to the topology's name. */
    public BooleanProperty timestamped() {
        return timestamped;
    }

    /** Why some profiles' files cannot be used; empty if all can. */
    public ObservableValue<String> faults() {
        return faults;
    }

    /** Reads the profiles, which the command line may have changed. */
    public void reload() {
        loading.cancel();
        loading = background.run(this::read, this::take, faults::set);
    }

    public NamedCluster watch(Cluster cluster) {
        NamedCluster named = NamedCluster.at(store.acknowledgedErrors().markedIn(cluster));
        return all.stream()
                .filter(known -> known.name().equals(named.name()))
                .findFirst()
                .orElseGet(() -> {
                    all.add(named);
                    return named;
                });
    }

    /**
     * Adds or updates the cluster of a profile that has just been saved. {@code from} is the cluster that was edited,
     * if any.
     */
    public NamedCluster saved(ClusterProfile profile, Optional<NamedCluster> from) {
        loading.cancel();
        return put(profile, from.filter(all::contains).or(() -> withProfile(profile.name())));
    }

    public void forget(NamedCluster cluster) {
        if (chosen.get().equals(cluster)) {
            chosen.set(sandbox);
        }
        all.remove(cluster);
    }

    private NamedCluster put(ClusterProfile profile, Optional<NamedCluster> known) {
        NamedCluster cluster = known.orElseGet(() -> NamedCluster.of(profile, store));
        if (known.isPresent()) {
            cluster.follow(profile, store);
            all.set(all.indexOf(cluster), cluster);
        } else {
            all.add(cluster);
        }
        return cluster;
    }

    private Optional<NamedCluster> withProfile(String name) {
        return all.stream()
                .filter(known -> known.profile().isPresent() && known.name().equals(name))
                .findFirst();
    }

    private Stored read() throws ClusterException {
        Stored stored = new Stored(store.profiles().names(), new ArrayList<>(), new ArrayList<>());
        for (String name : stored.names()) {
            try {
                stored.profiles().add(store.profiles().load(name));
            } catch (ClusterException damaged) {
                stored.faults().add(String.valueOf(damaged.getMessage()));
            }
        }
        return stored;
    }

    private void take(Stored stored) {
        List.copyOf(all).stream()
                .filter(known -> known.profile().isPresent() && !stored.names().contains(known.name()))
                .forEach(this::forget);
        for (ClusterProfile profile : stored.profiles()) {
            Optional<NamedCluster> known = withProfile(profile.name());
            if (!known.flatMap(NamedCluster::profile).equals(Optional.of(profile))) {
                put(profile, known);
            }
        }
        faults.set(String.join("\n", stored.faults()));
    }
}
