package dev.isobar.engine.deployment;

import dev.isobar.api.StateStore;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.state.Hashes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/**
 * The generations of one topology on one cluster. The list of generations is one partition of the store, and each task of
 * each generation has another.
 */
final class Deployment {
    private static final int LONGEST_NAME = 60;

    /** The version of a card's shared partition once it has its entries. */
    private static final String MADE = "made";

    // How long a task waits for another's work before it does that work too.
    private static final long LEAST_PATIENCE_MILLIS = 1_000;
    private static final long PATIENCE_MILLIS_PER_PARTITION = 20;
    private static final long FIRST_PAUSE_MILLIS = 10;

    private final StateStore.Connection store;
    private final Checkpoints.Worker worker;
    private final String name;
    private final Optional<String> version;
    private final NavigableMap<String, Generation> generations = new TreeMap<>(Generation.SUBMIT_ORDER);

    private Deployment(StateStore.Connection store, Checkpoints.Worker worker, String name) throws IOException {
        this.store = store;
        this.worker = worker;
        this.name = name;
        this.version = store.version(name);
        for (byte[] entry : store.load(name).values()) {
            Generation generation = Generation.of(entry);
            generations.put(generation.run(), generation);
        }
    }

    static Deployment read(StateStore.Connection store, Checkpoints.Worker worker, Map<String, Object> config)
            throws IOException {
        return read(store, worker, nameIn(config));
    }

    /** Returns this object if the list of generations is unchanged, and otherwise reads the list again. */
    Deployment readAgain() throws IOException {
        return store.version(name).equals(version) ? this : read(store, worker, name);
    }

    private static Deployment read(StateStore.Connection store, Checkpoints.Worker worker, String name)
            throws IOException {
        while (true) {
            Deployment deployment = new Deployment(store, worker, name);
            if (store.version(name).equals(deployment.version)) {
                return deployment;
            }
        }
    }

    /** A cluster is identified by its ZooKeeper address. "localhost" is replaced by the host name, to tell machines apart. */
    private static String nameIn(Map<String, Object> config) throws IOException {
        String topology = String.valueOf(config.get(Config.TOPOLOGY_NAME));
        Object cluster = config.get(ConfigKeys.DEPLOYMENT);
        if (cluster == null) {
            List<String> servers = new ArrayList<>();
            for (String server : ObjectReader.getStrings(config.get(Config.STORM_ZOOKEEPER_SERVERS))) {
                servers.add(server.matches("(?i)localhost|127\\..*|\\[?::1]?") ? Utils.hostname() : server);
            }
            Collections.sort(servers);
            cluster = servers + ":" + config.get(Config.STORM_ZOOKEEPER_PORT) + config.get(Config.STORM_ZOOKEEPER_ROOT);
        }
        String readable = topology.replaceAll("[^A-Za-z0-9_-]", "_");
        return readable.substring(0, Math.min(readable.length(), LONGEST_NAME)) + "."
                + hex(List.of(cluster.toString(), topology));
    }

    private static String hex(List<String> parts) {
        return HexFormat.of().toHexDigits(Hashes.of(parts));
    }

    StateStore.Connection store() {
        return store;
    }

    String partition(Generation generation, String card, int index) {
        return name + "." + hex(List.of(generation.run(), card)) + "." + index;
    }

    private String sharedPartition(Generation generation, String card) {
        return name + "." + hex(List.of(generation.run(), card)) + ".shared";
    }

    /**
     * Entries that are the same for all tasks of a card, and are made from this many partitions. The first task to ask makes
     * them, and the others read them.
     */
    Map<String, byte[]> shared(Generation generation, String card, int partitions, ParentState.Entries entries)
            throws IOException {
        String partition = sharedPartition(generation, card);
        Optional<String> made = Optional.of(MADE);
        boolean isFirst = store.replace(partition, Optional.empty(), worker.randomName(), StateStore.Changes.NONE);
        if (!isFirst && awaitVersion(partition, made::equals, partitions)) {
            Map<String, byte[]> found = store.load(partition);
            // A later run may be deleting it.
            if (store.version(partition).equals(made)) {
                return found;
            }
        }
        Map<String, byte[]> own = entries.make();
        boolean unused =
                store.replace(partition, store.version(partition), MADE, new StateStore.Changes(own, Set.of()));
        return own;
    }

    /** Waits for another task's work on so many partitions, and asks ever less often. False if that task seems to have died. */
    private boolean awaitVersion(String partition, Predicate<Optional<String>> awaited, int partitions)
            throws IOException {
        long patience = LEAST_PATIENCE_MILLIS + PATIENCE_MILLIS_PER_PARTITION * partitions;
        for (long waited = 0; !awaited.test(store.version(partition)); ) {
            if (waited >= patience) {
                return false;
            }
            long pause = FIRST_PAUSE_MILLIS + waited / 2;
            worker.pause().accept(pause);
            waited += pause;
        }
        return true;
    }

    private List<String> partitions(Generation generation, Predicate<String> cards) {
        List<String> partitions = new ArrayList<>();
        generation.cards().forEach((card, about) -> {
            for (int index = 0; cards.test(card) && index < about.tasks(); index++) {
                partitions.add(partition(generation, card, index));
            }
        });
        return partitions;
    }

    Optional<Generation> generation(String run) {
        return run.isEmpty() ? Optional.empty() : Optional.ofNullable(generations.get(run));
    }

    /** The newest generation submitted no later than this run, which may itself never have started. */
    Optional<Generation> asOf(String run) {
        return Optional.ofNullable(generations.floorEntry(run)).map(Map.Entry::getValue);
    }

    Optional<Generation> latest() {
        return Optional.ofNullable(generations.lastEntry()).map(Map.Entry::getValue);
    }

    /** Whether all the generation's sources have ended, so that the next run starts clean. */
    boolean hasFinished(Generation generation) throws IOException {
        List<String> sources = partitions(
                generation,
                card -> generation.manifest().card(card).orElseThrow().role() == Manifest.Role.SOURCE);
        for (String partition : sources) {
            if (!store.load(partition).containsKey(Checkpoints.FINISHED)) {
                return false;
            }
        }
        return !sources.isEmpty() && !generation.manifest().hasUnlistedSources();
    }

    /**
     * Seals the latest generation, which fences off its run, then adds {@code next} and deletes the generations that are no
     * longer needed. Adds nothing if another task has changed the list since it was read. All tasks of a run ask at
     * about the same time, so they leave the work to the one that seals the first partition.
     */
    void add(Generation next) throws IOException {
        List<String> replaced =
                latest().map(last -> partitions(last, card -> true)).orElse(List.of());
        if (!replaced.isEmpty()
                && !seal(replaced.get(0))
                && awaitVersion(name, now -> !now.equals(version), replaced.size())) {
            return;
        }
        for (String partition : replaced) {
            boolean unused = seal(partition);
        }
        Set<String> needed = new HashSet<>();
        keepWhatItStartsFrom(next, needed);
        List<Generation> obsolete = generations.values().stream()
                .filter(generation -> !needed.contains(generation.run()))
                .toList();
        StateStore.Changes changes = new StateStore.Changes(
                Map.of(hex(List.of(next.run())), next.bytes()),
                obsolete.stream().map(old -> hex(List.of(old.run()))).collect(Collectors.toSet()));
        if (store.replace(name, version, worker.randomName(), changes)) {
            for (Generation old : obsolete) {
                for (String partition : partitions(old, card -> true)) {
                    store.delete(partition);
                }
                for (String card : old.cards().keySet()) {
                    if (old.card(card).tasks() > 1) {
                        store.delete(sharedPartition(old, card));
                    }
                }
            }
        }
    }

    /** Returns false if it was sealed already. */
    private boolean seal(String partition) throws IOException {
        while (true) {
            Optional<String> found = store.version(partition);
            PartitionVersion held = PartitionVersion.of(found);
            if (held.isSealed() || store.replace(partition, found, held.sealed().text(), StateStore.Changes.NONE)) {
                return !held.isSealed();
            }
        }
    }

    /**
     * Adds the generation's parent, the run that it replaces and the runs between. If one of those has a task that never
     * started, that run's own parents are needed too.
     */
    private void keepWhatItStartsFrom(Generation generation, Set<String> needed) throws IOException {
        String oldest = generation.parent().isEmpty() ? generation.previous() : generation.parent();
        if (oldest.isEmpty()) {
            return;
        }
        for (Generation earlier :
                generations.subMap(oldest, true, generation.previous(), true).values()) {
            if (needed.add(earlier.run()) && !earlier.parent().isEmpty() && !hasStarted(earlier)) {
                keepWhatItStartsFrom(earlier, needed);
            }
        }
    }

    private boolean hasStarted(Generation generation) throws IOException {
        for (String partition : partitions(generation, card -> true)) {
            if (!PartitionVersion.of(store.version(partition)).hasCheckpoint()) {
                return false;
            }
        }
        return true;
    }
}
