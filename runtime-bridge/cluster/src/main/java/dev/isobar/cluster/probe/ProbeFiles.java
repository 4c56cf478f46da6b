package dev.isobar.cluster.probe;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.Worker;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Reads one of the probe's files from each of a topology's workers. */
record ProbeFiles(Logs logs, String topologyId) {
    private static final int WORKERS_AT_ONCE = 8;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    /** Leaves out a worker that has no such file. */
    <T> Map<Worker, T> read(List<Worker> workers, String name, Class<T> type) throws ClusterException {
        Map<Worker, Future<Optional<T>>> answers = new LinkedHashMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(WORKERS_AT_ONCE);
        try {
            workers.forEach(worker ->
                    answers.put(worker, threads.submit(() -> read(new LogFile(topologyId, worker, name), type))));
            Map<Worker, T> found = new LinkedHashMap<>();
            for (Map.Entry<Worker, Future<Optional<T>>> answer : answers.entrySet()) {
                answer.getValue().get().ifPresent(content -> found.put(answer.getKey(), content));
            }
            return found;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ClusterException cause ? cause : new ClusterException(Causes.describe(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException("Reading the probe was cancelled.", e);
        } finally {
            threads.shutdownNow();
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
