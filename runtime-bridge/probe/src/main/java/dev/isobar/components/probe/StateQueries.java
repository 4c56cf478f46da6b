package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.StateIndex;
import dev.isobar.components.probe.protocol.StateQuery;
import dev.isobar.components.probe.protocol.StateReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.storm.task.TopologyContext;

/** Hands queries from the probe's thread to one stateful task, since only the task's own thread may touch its state. */
public final class StateQueries {
    final StateIndex.Card card;
    private final int index;
    private final int tasks;
    private final String secret;
    private final Runnable wake;
    private final Map<StateQuery, StateReport.Answer> answers = new ConcurrentHashMap<>();
    private volatile List<StateQuery> asked = List.of();

    private StateQueries(TopologyContext context, List<String> key, String secret, Runnable wake) {
        this.card = new StateIndex.Card(context.getThisComponentId(), List.copyOf(key));
        this.index = context.getThisTaskIndex();
        this.tasks = context.getComponentTasks(card.id()).size();
        this.secret = secret;
        this.wake = wake;
    }

    /** Empty where the probe is off. {@code wake} is called on the probe's thread when a query comes. */
    public static Optional<StateQueries> of(TopologyContext context, List<String> key, Runnable wake) {
        return Probe.of(context).map(executor -> {
            StateQueries queries = new StateQueries(context, key, executor.worker.secret, wake);
            executor.worker.stateful.add(queries);
            return queries;
        });
    }

    /** Answers each new query once. {@code startedMs} is when the task restored its state. */
    public void answer(long now, long startedMs, Consumer<StateSearch> state) {
        for (StateQuery query : asked) {
            if (!answers.containsKey(query)) {
                StateSearch search = new StateSearch(card.key(), query.matcher(secret));
                state.accept(search);
                answers.put(
                        query, new StateReport.Answer(index, tasks, now, startedMs, search.entries, search.leftOut));
            }
        }
    }

    /** Takes all queries that the worker has now, and forgets the answers to any others. */
    void ask(List<StateQuery> queries) {
        List<StateQuery> own =
                queries.stream().filter(query -> query.isFor(card.id())).toList();
        answers.keySet().retainAll(own);
        if (!own.equals(asked)) {
            asked = own;
            wake.run();
        }
    }

    Optional<StateReport.Answer> answerTo(StateQuery query) {
        return Optional.ofNullable(answers.get(query));
    }
}
