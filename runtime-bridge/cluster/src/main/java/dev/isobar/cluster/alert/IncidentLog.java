package dev.isobar.cluster.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.profile.YamlFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's open incidents, and the notices that a webhook has yet to take. They are in a file, so that neither a
 * restart nor another process tells of an incident again. Only the process that holds the file's lock writes it.
 */
public final class IncidentLog implements AutoCloseable {
    private static final int VERSION = 1;

    /**
     * The last notice of an incident.
     *
     * @param settled whether nothing remains to be sent
     */
    record Entry(
            String rule,
            String topology,
            Incident.Kind kind,
            boolean open,
            long atMillis,
            String summary,
            boolean settled) {
        Entry {
            Stream.of(rule, topology, kind, summary).forEach(Objects::requireNonNull);
        }
    }

    record Content(int version, String cluster, List<Entry> incidents) {
        Content {
            incidents = List.copyOf(incidents);
        }
    }

    private final String cluster;
    private final Optional<Path> file;
    private final Map<Incident, Entry> entries = new LinkedHashMap<>();
    private @Nullable FileChannel lock;
    private boolean held;
    private Optional<String> fault = Optional.empty();

    private IncidentLog(String cluster, Optional<Path> file) {
        this.cluster = cluster;
        this.file = file;
    }

    /** Each process has a sandbox of its own, so a sandbox's incidents stay in memory. */
    public static IncidentLog of(String cluster, Path folder) {
        return new IncidentLog(
                cluster,
                Optional.of(folder.resolve(UUID.nameUUIDFromBytes(cluster.getBytes(UTF_8)) + ".yaml"))
                        .filter(any -> !cluster.equals(HistoryKey.SANDBOX)));
    }

    /** What the file says of a rule, for a process that does not check it. */
    public synchronized Optional<RuleStatus> firing(Rule rule) {
        List<String> open = stored().stream()
                .filter(entry -> entry.open() && entry.rule().equals(rule.id()))
                .map(entry -> RuleStatus.evidenceOf(rule, incidentOf(entry).scope(), entry.summary()))
                .toList();
        return open.isEmpty() ? Optional.empty() : Optional.of(RuleStatus.of(rule, RuleStatus.State.FIRING, open));
    }

    @Override
    public synchronized void close() {
        held = false;
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException ignored) {
            // The lock ends with the process at the latest.
        }
    }

    /** Whether this process is the one that checks the cluster. When it becomes that, it takes over the incidents. */
    synchronized boolean acquire() {
        if (!held && file.map(this::tryLock).orElse(true)) {
            held = true;
            stored().forEach(entry -> entries.put(incidentOf(entry), entry));
        }
        return held;
    }

    synchronized Map<Incident, Entry> entries() {
        return new LinkedHashMap<>(entries);
    }

    synchronized boolean isOpen(Incident incident) {
        Entry entry = entries.get(incident);
        return entry != null && entry.open();
    }

    synchronized Entry add(Notice notice, String summary) {
        Incident incident = notice.incident();
        Entry entry = new Entry(
                incident.rule(),
                incident.scope().pattern(),
                incident.kind(),
                notice.state() == Notice.State.FIRING,
                notice.at().toEpochMilli(),
                summary,
                false);
        entries.put(incident, entry);
        save();
        return entry;
    }

    /** Does nothing if a later notice of the incident has been added since. */
    synchronized void settle(Entry sent) {
        Incident incident = incidentOf(sent);
        if (entries.remove(incident, sent)) {
            if (sent.open()) {
                entries.put(
                        incident,
                        new Entry(
                                sent.rule(),
                                sent.topology(),
                                sent.kind(),
                                true,
                                sent.atMillis(),
                                sent.summary(),
                                true));
            }
            save();
        }
    }

    synchronized void retain(Predicate<Incident> wanted) {
        if (entries.keySet().removeIf(wanted.negate())) {
            save();
        }
    }

    /** Why the last change is not in the file. */
    synchronized Optional<String> fault() {
        return fault;
    }

    private Incident incidentOf(Entry entry) {
        return new Incident(entry.rule(), RuleScope.parse(cluster, entry.topology()), entry.kind());
    }

    /** A damaged file counts as empty: a notice that is repeated is better than a watch that stops. */
    private List<Entry> stored() {
        try {
            return file.filter(Files::exists).isEmpty()
                    ? List.of()
                    : Optional.ofNullable(YamlFiles.read(file.get(), Content.class))
                            .map(Content::incidents)
                            .orElse(List.of());
        } catch (ClusterException damaged) {
            return List.of();
        }
    }

    private void save() {
        try {
            if (held && file.isPresent()) {
                YamlFiles.save(file.get(), new Content(VERSION, cluster, List.copyOf(entries.values())));
            }
            fault = Optional.empty();
        } catch (ClusterException failure) {
            fault = Optional.of(failure.getMessage() + " After a restart, open incidents will alert again.");
        }
    }

    /** Returns true also where the file system has no locks: a duplicate notice is better than none. */
    private boolean tryLock(Path path) {
        try {
            Files.createDirectories(path.resolveSibling(""));
            FileChannel channel = FileChannel.open(
                    path.resolveSibling(path.getFileName() + ".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE);
            try {
                lock = channel.tryLock() == null ? null : channel;
            } finally {
                if (lock == null) {
                    channel.close();
                }
            }
            return lock != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        } catch (IOException noLocks) {
            return true;
        }
    }
}
