package dev.isobar.sandbox;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.isobar.sandbox.access.SandboxKey;
import dev.isobar.sandbox.daemon.SandboxLayout;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.shade.org.apache.commons.io.file.PathUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder of one sandbox, among those of other sandboxes, live and ended. Its owner locks a file in it before it
 * makes any state, so state with an unlocked file was left by a dead process.
 */
final class SandboxFolder implements AutoCloseable {
    static final int ENDED_KEPT = 10;

    private static final Logger LOG = LoggerFactory.getLogger(SandboxFolder.class);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss");
    private static final Pattern NAME = Pattern.compile("\\d{8}-\\d{6}-\\d+");
    private static final String ENDED = "ended";

    /** Named after this JVM, which must never open its own lock again: closing any handle to a file unlocks it. */
    private static final String OWN_LOCK = ProcessHandle.current().pid() + "-"
            + ManagementFactory.getRuntimeMXBean().getStartTime() + ".lock";

    private final Path parent;
    private final SandboxLayout layout;
    private final FileChannel lock;

    private SandboxFolder(Path parent, SandboxLayout layout, FileChannel lock) {
        this.parent = parent;
        this.layout = layout;
        this.lock = lock;
    }

    /** Makes a fresh folder that only this user can enter, with a new secret in it. */
    static SandboxFolder createIn(Path folder) throws IOException {
        Path parent = Files.createDirectories(folder).toRealPath();
        tidy(parent);
        // Where there are POSIX permissions, a temporary folder is its owner's alone from the start.
        Path root = Files.createTempDirectory(parent, TIME.format(LocalDateTime.now(ZoneId.systemDefault())) + "-");
        restrictAcl(root);
        SandboxLayout layout = new SandboxLayout(root);
        SandboxFolder created =
                new SandboxFolder(parent, layout, FileChannel.open(root.resolve(OWN_LOCK), CREATE_NEW, WRITE));
        try {
            created.lock.lock();
            Files.createDirectories(layout.conf());
            Files.createDirectories(layout.workerLogs());
            Files.createDirectories(layout.checkpoints());
            SandboxKey.create(layout.secret());
            return created;
        } catch (IOException e) {
            created.close();
            throw e;
        }
    }

    /** The layouts of all sandboxes, live and ended. */
    static List<SandboxLayout> newestFirst(Path parent) throws IOException {
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(parent)) {
            return folders.sorted(Comparator.reverseOrder())
                    .map(SandboxLayout::new)
                    .toList();
        }
    }

    SandboxLayout layout() {
        return layout;
    }

    /** Removes the state and leaves the logs. What cannot be removed now is tried again at the next start. */
    @Override
    public void close() {
        try (lock) {
            Files.writeString(layout.root().resolve(ENDED), "");
        } catch (IOException e) {
            LOG.warn("Cannot mark the sandbox in {} as ended", layout.root(), e);
            delete(layout.state());
        }
        tidy(parent);
    }

    private static void restrictAcl(Path folder) throws IOException {
        AclFileAttributeView acl = Files.getFileAttributeView(folder, AclFileAttributeView.class);
        if (acl != null) {
            acl.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(acl.getOwner())
                    .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                    .setFlags(AclEntryFlag.DIRECTORY_INHERIT, AclEntryFlag.FILE_INHERIT)
                    .build()));
        }
    }

    private static void tidy(Path parent) {
        record Ended(Path root, long time) {}
        List<Ended> newestFirst;
        try (Stream<Path> folders = Files.list(parent)) {
            newestFirst = folders.filter(
                            root -> NAME.matcher(root.getFileName().toString()).matches())
                    .filter(SandboxFolder::hasEnded)
                    .map(root -> new Ended(root, root.resolve(ENDED).toFile().lastModified()))
                    .sorted(Comparator.comparingLong(Ended::time).reversed())
                    .toList();
        } catch (IOException e) {
            LOG.warn("Cannot tidy {}", parent, e);
            return;
        }
        newestFirst.forEach(ended -> delete(new SandboxLayout(ended.root()).state()));
        newestFirst.stream().skip(ENDED_KEPT).forEach(ended -> delete(ended.root()));
    }

    /** Also marks a folder whose owner has died. */
    private static boolean hasEnded(Path root) {
        if (Files.exists(root.resolve(ENDED))) {
            return true;
        }
        if (Files.exists(root.resolve(OWN_LOCK)) || !Files.exists(new SandboxLayout(root).state())) {
            return false;
        }
        try (Stream<Path> files = Files.list(root)) {
            for (Path file : files.filter(f -> f.toString().endsWith(".lock")).toList()) {
                try (FileChannel channel = FileChannel.open(file, WRITE)) {
                    if (channel.tryLock() == null) {
                        return false;
                    }
                }
            }
            Files.writeString(root.resolve(ENDED), "");
            return true;
        } catch (IOException | OverlappingFileLockException e) {
            LOG.debug("Cannot tell whether the sandbox in {} has ended", root, e);
            return false;
        }
    }

    /** Follows no symbolic link: a worker's folder has one to its logs. */
    private static void delete(Path folder) {
        try {
            if (Files.exists(folder)) {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException e) {
            LOG.warn("Cannot remove {}", folder, e);
        }
    }
}
