package dev.isobar.workflows.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.workflows.deploy.RunRecord;
import dev.isobar.workflows.home.Folders;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folders in which runs in the sandbox keep their checkpoints, which outlast the sandbox. Each topology of each
 * project has numbered slots. A run holds the lock of one, so that two Isobars that run one topology never share state.
 */
final class SandboxState {
    private static final Logger LOG = LoggerFactory.getLogger(SandboxState.class);
    private static final Duration KEPT_FOR = Duration.ofDays(30);
    private static final int MOST_KEPT = 30;
    private static final String LOCK = "lock";

    private final Path root;

    /** Closing any handle to a file unlocks it, so a lock file in this set must not be opened again. */
    private final Set<Path> held = new HashSet<>();

    SandboxState(Path root) {
        this.root = root;
    }

    /** A folder that one run has to itself until it is closed. */
    final class Slot implements AutoCloseable {
        private final Path folder;
        private final FileChannel lock;

        private Slot(Path folder, FileChannel lock) {
            this.folder = folder;
            this.lock = lock;
        }

        boolean isOf(Path project, String topology) throws IOException {
            return slotsOf(project, topology).equals(folder.getParent());
        }

        RunRecord record() {
            return new RunRecord(folder);
        }

        /** The Storm config that points a run's workers at this folder. */
        Map<String, String> config() throws IOException {
            // Sinks use the deployment's name for fencing in shared services, so the name must be unique and must
            // last as long as the state.
            Path name = folder.resolve("deployment");
            if (!Files.exists(name) || Files.size(name) == 0) {
                Files.writeString(name, "sandbox-" + UUID.randomUUID());
            }
            return Map.of(
                    ConfigKeys.STATE_DIR,
                            Files.createDirectories(folder.resolve("checkpoints"))
                                    .toString(),
                    ConfigKeys.DEPLOYMENT, Files.readString(name));
        }

        @Override
        public void close() {
            synchronized (SandboxState.this) {
                if (lock.isOpen()) {
                    held.remove(folder);
                    IOUtils.closeQuietly(lock);
                }
            }
        }
    }

    /** Locks the first free slot, for a run that starts clean. */
    synchronized Slot takeAny(Path project, String topology) throws IOException {
        for (int number = 1; ; number++) {
            Optional<Slot> slot = take(slotsOf(project, topology).resolve(String.valueOf(number)));
            if (slot.isPresent()) {
                return slot.get();
            }
        }
    }

    /** Locks the slot of the latest run, for a run that continues from it. */
    synchronized Slot takeLast(Path project, String topology) throws IOException, WorkflowException {
        Path last = Folders.list(slotsOf(project, topology)).stream()
                .filter(slot -> timeOf(slot) > 0)
                .max(Comparator.comparingLong(SandboxState::timeOf))
                .orElseThrow(() -> new WorkflowException(
                        "There is no earlier run of \"%s\" in the sandbox to go on from. Run it first."
                                .formatted(topology)));
        return take(last)
                .orElseThrow(() -> new WorkflowException(
                        "Another Isobar is running \"%s\", and has its state. Stop it there first."
                                .formatted(topology)));
    }

    /**
     * Keeps only each topology's latest slot, and that only for the most recently run topologies and for a limited
     * time.
     */
    synchronized void prune(Instant now) {
        try {
            List<Path> slots = new ArrayList<>();
            for (Path topology : Folders.list(root)) {
                Folders.list(topology).stream().filter(slot -> timeOf(slot) > 0).forEach(slots::add);
            }
            Map<Path, Long> times = slots.stream().collect(toMap(slot -> slot, SandboxState::timeOf));
            slots.sort(Comparator.<Path, Long>comparing(times::get).reversed());
            Set<Path> topologies = new HashSet<>();
            for (Path slot : slots) {
                boolean isLatest = topologies.add(requireNonNull(slot.getParent()));
                if (!isLatest
                        || topologies.size() > MOST_KEPT
                        || timeOf(slot) < now.minus(KEPT_FOR).toEpochMilli()) {
                    remove(slot);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot tidy {}", root, e);
        }
    }

    private void remove(Path folder) throws IOException {
        Optional<Slot> free = take(folder);
        if (free.isPresent()) {
            try (Slot unused = free.get()) {
                // The empty lock stays: another Isobar may have it open, and would then lock a file that nobody else
                // sees.
                for (Path file : Folders.list(folder)) {
                    if (!file.endsWith(LOCK)) {
                        FileUtils.forceDelete(file.toFile());
                    }
                }
            }
        }
    }

    private Optional<Slot> take(Path folder) throws IOException {
        if (held.contains(folder)) {
            return Optional.empty();
        }
        FileChannel channel = FileChannel.open(Files.createDirectories(folder).resolve(LOCK), CREATE, WRITE);
        try {
            if (channel.tryLock() != null) {
                held.add(folder);
                return Optional.of(new Slot(folder, channel));
            }
        } catch (OverlappingFileLockException heldInThisProcess) {
            LOG.debug("{} is in use", folder, heldInThisProcess);
        } finally {
            if (!held.contains(folder)) {
                channel.close();
            }
        }
        return Optional.empty();
    }

    private Path slotsOf(Path project, String topology) throws IOException {
        Path real = Files.exists(project) ? project.toRealPath() : project.toAbsolutePath();
        return root.resolve(StringUtils.left(topology, 40) + "-"
                + UUID.nameUUIDFromBytes((real + "\n" + topology).getBytes(UTF_8)));
    }

    private static long timeOf(Path slot) {
        return new RunRecord(slot).time();
    }
}
