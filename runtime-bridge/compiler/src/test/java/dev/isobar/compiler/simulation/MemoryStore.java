package dev.isobar.compiler.simulation;

import dev.isobar.api.Secrets;
import dev.isobar.api.StateStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** One task's way to the store of its world. */
@SuppressWarnings("serial") // It is put in as a task is deserialized, and never serialized.
record MemoryStore(World world, Calls calls) implements StateStore, StateStore.Connection {
    record Partition(String version, Map<String, byte[]> entries) {}

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._-]{1,400}");

    @Override
    public Connection connect(Secrets secrets) {
        return this;
    }

    @Override
    public Optional<String> version(String partition) throws IOException {
        return calls.read(() -> find(partition).map(Partition::version));
    }

    @Override
    public Map<String, byte[]> load(String partition) throws IOException {
        return select(partition, id -> !id.startsWith(BULK));
    }

    @Override
    public Map<String, byte[]> read(String partition, List<String> ids) throws IOException {
        return select(partition, ids::contains);
    }

    private Map<String, byte[]> select(String partition, Predicate<String> ids) throws IOException {
        return calls.read(() -> {
            Map<String, byte[]> entries =
                    new HashMap<>(find(partition).map(Partition::entries).orElse(Map.of()));
            entries.keySet().removeIf(ids.negate());
            return entries;
        });
    }

    @Override
    public boolean replace(String partition, Optional<String> expected, String next, Changes changes)
            throws IOException {
        if ((expected.isEmpty() && !NAME.matcher(partition).matches())
                || next.isEmpty()
                || next.length() > 64
                || changes.written().keySet().stream()
                        .anyMatch(id -> id.isEmpty()
                                || id.length() > 64
                                || changes.removed().contains(id))) {
            throw new AssertionError("Outside the store's contract: " + partition + ", " + next + ", " + changes);
        }
        Changes sent = new Changes(new HashMap<>(changes.written()), new HashSet<>(changes.removed()));
        return calls.write(() -> {
            Optional<Partition> held = find(partition);
            Optional<String> version = held.map(Partition::version);
            if (version.equals(Optional.of(next))) {
                return true;
            }
            if (!version.equals(expected) && !world.switchedOff.contains(Safeguard.FENCING)) {
                return false;
            }
            Map<String, byte[]> entries = held.map(Partition::entries).orElseGet(HashMap::new);
            entries.putAll(sent.written());
            sent.removed().forEach(entries::remove);
            world.store.put(partition, new Partition(next, entries));
            return true;
        });
    }

    @Override
    public void delete(String partition) throws IOException {
        calls.write(() -> world.store.remove(partition));
    }

    private Optional<Partition> find(String partition) {
        return Optional.ofNullable(world.store.get(partition));
    }

    @Override
    public void close() {}
}
