package dev.isobar.cluster.logs;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.reading.WorkerSlot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Logs in a folder of this machine, laid out as Storm does: {@code topologyId/port/worker.log}. */
public final class DiskLogs implements LogSource {
    private final Path root;
    private final Path daemonLog;
    private final String host;

    /** Takes the folder of worker logs, the one log of all daemons, and the name under which Storm knows this machine. */
    public DiskLogs(Path root, Path daemonLog, String host) {
        this.daemonLog = daemonLog;
        this.root = root.toAbsolutePath().normalize();
        this.host = host;
    }

    @Override
    public List<LogFile> list(String topologyId) throws ClusterException {
        Path folder = inside(topologyId);
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.find(folder, 2, (path, attributes) -> attributes.isRegularFile())) {
            return paths.map(folder::relativize)
                    .filter(path -> path.getNameCount() == 2
                            && path.getName(0).toString().matches("\\d{1,5}"))
                    .map(path -> new LogFile(
                            topologyId,
                            new WorkerSlot(
                                    host, Integer.parseInt(path.getName(0).toString())),
                            path.getName(1).toString()))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(folder, e);
        }
    }

    @Override
    public Set<String> topologyIds() throws ClusterException {
        if (!Files.isDirectory(root)) {
            return Set.of();
        }
        try (Stream<Path> folders = Files.list(root)) {
            return folders.map(folder -> folder.getFileName().toString()).collect(Collectors.toSet());
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(root, e);
        }
    }

    @Override
    public long size(LogFile file) throws ClusterException {
        Path path = pathOf(file);
        try (SeekableByteChannel channel = Files.newByteChannel(path)) {
            if (!file.isCompressed()) {
                return channel.size();
            }
            // A gzip file ends with the size of its content.
            ByteBuffer trailer = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            channel.position(Math.max(0, channel.size() - Integer.BYTES)).read(trailer);
            return Integer.toUnsignedLong(trailer.getInt(0));
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    @Override
    public byte[] bytes(LogFile file, long offset, int length) throws ClusterException {
        try (InputStream stored = open(file);
                InputStream text = file.isCompressed() ? new GZIPInputStream(stored, 1 << 16) : stored) {
            text.skipNBytes(offset);
            return text.readNBytes(length);
        } catch (IOException e) {
            throw unreadable(pathOf(file), e);
        }
    }

    @Override
    public InputStream open(LogFile file) throws ClusterException {
        Path path = pathOf(file);
        try {
            return Files.newInputStream(path);
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    private Path pathOf(LogFile file) throws ClusterException {
        return file.isDaemonLog() ? daemonLog : inside(file.path());
    }

    private Path inside(String relative) throws ClusterException {
        Path path = root.resolve(relative).normalize();
        if (!path.startsWith(root)) {
            throw new ClusterException("\"%s\" is not among the logs in %s.".formatted(relative, root));
        }
        return path;
    }

    private static ClusterException unreadable(Path path, Exception cause) {
        return cause instanceof NoSuchFileException
                ? new NoSuchLogException(path.toString())
                : ClusterException.cannot("read the log " + path, cause);
    }
}
