package dev.isobar.cluster.logs;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One question, put to several hosts or workers at once. Closing it gives up on those that have not answered. */
public final class ParallelQuery<K, T> implements AutoCloseable {
    private static final int AT_ONCE = 8;

    /** The request to make to each target. */
    public interface Question<K, T> {
        T ask(K target) throws ClusterException;
    }

    private final ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    private final Map<K, Future<T>> answers = new HashMap<>();

    public ParallelQuery(List<K> all, Question<K, T> question) {
        all.forEach(target -> answers.put(target, threads.submit(() -> question.ask(target))));
    }

    /** Blocks until that target has answered. */
    public T answer(K target) throws ClusterException, InterruptedException {
        try {
            return requireNonNull(answers.get(target)).get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ClusterException cause ? cause : new ClusterException(Causes.describe(e), e);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
