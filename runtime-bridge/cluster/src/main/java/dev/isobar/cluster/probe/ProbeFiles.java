package dev.isobar.cluster.probe;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.logs.ParallelQuery;
import dev.isobar.cluster.reading.WorkerSlot;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one of the probe's files from each of a topology's workers. */
record ProbeFiles(Logs logs, String topologyId) {

    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    /** Leaves out a worker that has no such file. */
    <T> Map<WorkerSlot, T> read(List<WorkerSlot> workers, String name, Class<T> type) throws ClusterException {
        try (var query = new ParallelQuery<WorkerSlot, Optional<T>>(
                workers, worker -> read(new LogFile(topologyId, worker, name), type))) {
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

    private <T> Optional<T> read(LogFile file, Class<T> type) throws ClusterException {
        try {
            return Optional.ofNullable(JSON.readValue(logs.head(file, Logs.MAX_PAGE_BYTES), type));
        } catch (NoSuchLogException notWritten) {
            return Optional.empty();
        } catch (IOException e) {
            throw new ClusterException("%s is not a file of the probe's that this Isobar can read.".formatted(file), e);
        }
    }
}
