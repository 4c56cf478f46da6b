package dev.isobar.cluster.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.logs.ParallelQuery;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.NewerFormatException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one of the probe's files from each of a topology's workers. */
record ProbeFileReader(Logs logs, String topologyId) {

    interface Parser<T> {
        T parse(String json) throws IOException;
    }

    /** Leaves out a worker that has no such file. */
    <T> Map<WorkerSlot, T> read(List<WorkerSlot> workers, String name, Parser<T> parser) throws ClusterException {
        try (var query = new ParallelQuery<WorkerSlot, Optional<T>>(
                workers, worker -> read(new LogFile(topologyId, worker, name), parser))) {
            Map<WorkerSlot, T> found = new LinkedHashMap<>();
            for (WorkerSlot worker : workers) {
                query.answer(worker).ifPresent(content -> found.put(worker, content));
            }
            return found;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException("Reading the probe was cancelled.", e);
        }
    }

    private <T> Optional<T> read(LogFile file, Parser<T> parser) throws ClusterException {
        try {
            return Optional.of(parser.parse(new String(logs.head(file, Logs.MAX_PAGE_BYTES), UTF_8)));
        } catch (NoSuchLogException notWritten) {
            return Optional.empty();
        } catch (NewerFormatException e) {
            throw new ClusterException(e.about(file.toString()), e);
        } catch (IOException e) {
            throw new ClusterException("%s is not a file of the probe's that this Isobar can read.".formatted(file), e);
        }
    }
}
