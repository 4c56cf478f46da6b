package dev.isobar.cluster.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.AtomicFile;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A cluster's worker logs, read as pages of whole lines. A line longer than the page comes in pieces. */
public final class Logs {
    /** The most that one read may ask for. */
    public static final int MAX_PAGE_BYTES = 4 << 20;

    private static final Pattern WORKER_ID = Pattern.compile("worker-id\"?: \"?([\\w-]+)");

    private final LogSource source;

    public Logs(LogSource source) {
        this.source = source;
    }

    /** The topology's logs, earlier workers' and rotated ones included, by worker and name. */
    public List<LogFile> list(String topologyId) throws ClusterException {
        return source.list(topologyId).stream()
                .filter(file -> file.name().contains(".log") && !file.name().startsWith(ProbeNames.FILE_PREFIX))
                .sorted(Comparator.comparing(LogFile::worker).thenComparing(LogFile::name))
                .toList();
    }

    /** The ids of all topologies that still have logs, whether they run or not. */
    public Set<String> topologyIds() throws ClusterException {
        return source.topologyIds();
    }

    /** The thread dumps that a worker's supervisor has written. */
    public List<LogFile> threadDumps(String topologyId, WorkerSlot worker) throws ClusterException {
        return source.list(topologyId).stream()
                .filter(file -> file.worker().equals(worker) && file.name().matches("jstack-.*\\.txt"))
                .toList();
    }

    /** The lines that start at or after the offset. A last line that is still being written is left for later. */
    public LogPage read(LogFile file, long offset, int maxBytes) throws ClusterException {
        checkLimit(maxBytes);
        long size = source.size(file);
        long start = Math.max(0, Math.min(offset, size));
        ByteRange range = range(file, start, Math.min(size, start + maxBytes), size);
        boolean restOfLongLine = range.startsInsideLine()
                && start >= maxBytes
                && LineSplitter.lastBreak(source.bytes(file, start - maxBytes, maxBytes)) < 0;
        return range.page(restOfLongLine, false, maxBytes);
    }

    /** The lines before an offset, such as the start of a page. */
    public LogPage readBefore(LogFile file, long offset, int maxBytes) throws ClusterException {
        checkLimit(maxBytes);
        long size = source.size(file);
        long end = Math.max(0, Math.min(offset, size));
        return range(file, Math.max(0, end - maxBytes), end, size).page(false, end < size, maxBytes);
    }

    /** The first bytes of a file that is not empty, in one request. */
    public byte[] head(LogFile file, int maxBytes) throws ClusterException {
        checkLimit(maxBytes);
        return source.bytes(file, 0, maxBytes);
    }

    /** A file that is replaced as a whole, in one request. Anything past {@code maxBytes} is left out. */
    public byte[] whole(LogFile file, int maxBytes) throws ClusterException {
        try (InputStream in = source.open(file)) {
            return in.readNBytes(maxBytes);
        } catch (IOException e) {
            throw ClusterException.cannot("read " + file, e);
        }
    }

    /** The last lines. */
    public LogPage tail(LogFile file, int maxBytes) throws ClusterException {
        return readBefore(file, Long.MAX_VALUE, maxBytes);
    }

    /** Where an error's entry starts in the log of the worker that reported it; absent if it is no longer there. */
    public Optional<LogPosition> locate(String topologyId, ReportedError error) throws ClusterException {
        return new ErrorLocator(this, error).locate(topologyId);
    }

    /** Follows all of the topology's workers, starting with up to so many bytes from the end of each one's log. */
    public LogFollower follow(String topologyId, int backlogBytes) {
        checkLimit(backlogBytes);
        return new LogFollower(this, source, topologyId, backlogBytes);
    }

    /** The newest matching entries of all the topology's logs, rotated ones included. Interrupting ends it early. */
    public LogBatch search(String topologyId, LogFilter filter, int limit) throws ClusterException {
        LogMerger merger = new LogMerger(limit);
        List<ClusterException> failures = new ArrayList<>();
        boolean exact = filter.matchCase() && !filter.text().isEmpty();
        for (LogFile file : list(topologyId)) {
            try {
                if (file.isSearchable() && (!exact || source.mayContain(file, filter.text()))) {
                    scan(file, entry -> {
                        Optional.of(entry).filter(filter::matches).ifPresent(merger::add);
                        return true;
                    });
                }
            } catch (ClusterException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                failures.add(e);
            }
        }
        return new LogBatch(merger.entries(), merger.droppedAny(), List.copyOf(failures));
    }

    /** The id of a worker's present process. The supervisor writes a new one at each launch, even one that fails. */
    public Optional<String> launchId(String topologyId, WorkerSlot worker) throws ClusterException {
        try {
            Matcher id = WORKER_ID.matcher(
                    new String(source.bytes(new LogFile(topologyId, worker, "worker.yaml"), 0, 1 << 16), UTF_8));
            return id.find() ? Optional.of(id.group(1)) : Optional.empty();
        } catch (NoSuchLogException notLaunchedYet) {
            return Optional.empty();
        }
    }

    /** Saves the file as it is stored, so compressed if it is. The target is replaced only once all of it has come. */
    public void download(LogFile file, Path target) throws ClusterException {
        try (InputStream in = source.open(file)) {
            AtomicFile.replace(target, draft -> Files.copy(in, draft));
        } catch (IOException e) {
            throw ClusterException.cannot("save the log %s as %s".formatted(file, target), e);
        }
    }

    /** Hands the file's entries, in order, to the visitor until it returns false. Reads the file once, as a stream. */
    void scan(LogFile file, Predicate<LogEntry> visitor) throws ClusterException {
        try (InputStream stored = source.open(file);
                InputStream text = file.isCompressed() ? new GZIPInputStream(stored, 1 << 16) : stored) {
            EntryAssembler.scan(file, text, visitor);
        } catch (IOException e) {
            throw ClusterException.cannot("read the log " + file, e);
        }
    }

    private ByteRange range(LogFile file, long from, long to, long size) throws ClusterException {
        long base = from == to ? from : Math.max(0, from - 1);
        byte[] bytes = from == to ? new byte[0] : source.bytes(file, base, (int) (to - base));
        return new ByteRange(file, bytes, base, (int) Math.min(from - base, bytes.length), size);
    }

    private static void checkLimit(int maxBytes) {
        if (maxBytes < 1 || maxBytes > MAX_PAGE_BYTES) {
            throw new IllegalArgumentException(
                    "A page of a log has 1 to %d bytes, not %d.".formatted(MAX_PAGE_BYTES, maxBytes));
        }
    }
}
