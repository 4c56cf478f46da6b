package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.StateIndex;
import dev.isobar.components.probe.protocol.StateQuery;
import dev.isobar.components.probe.protocol.StateReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The files with which a worker answers the IDE's requests for traces and state. */
record Answers(WorkerMeter worker, String launch) {
    private static final int MOST_AT_ONCE = 8;

    /**
     * One file's content.
     *
     * @param version the file is written again when this changes
     */
    record Answer(Object version, Supplier<String> json) {}

    /** By file name. {@code second} counts the probe's reports. */
    Map<String, Answer> to(Set<String> requests, int second) {
        Map<String, Answer> files = new HashMap<>();
        requests.stream()
                .flatMap(logger -> ProbeNames.traceOfLogger(logger).stream())
                .limit(MOST_AT_ONCE)
                .forEach(trace -> files.put(
                        ProbeNames.traceFile(trace),
                        new Answer(second, () -> worker.traces.report(trace).json())));
        List<StateQuery> queries = requests.stream()
                .flatMap(logger -> StateQuery.ofLogger(logger).stream())
                .limit(MOST_AT_ONCE)
                .toList();
        worker.stateful.forEach(task -> task.ask(queries));
        for (StateQuery query : queries) {
            List<StateReport.Answer> answers = worker.stateful.stream()
                    .flatMap(task -> task.answerTo(query).stream())
                    .toList();
            if (!answers.isEmpty()) {
                files.put(query.file(), new Answer(answers.size(), new StateReport(launch, answers)::json));
            }
        }
        if (!worker.stateful.isEmpty()) {
            files.put(ProbeNames.STATE_INDEX_FILE, new Answer(worker.stateful.size(), this::index));
        }
        return files;
    }

    private String index() {
        return new StateIndex(
                        launch,
                        worker.secret,
                        worker.stateful.stream()
                                .map(task -> task.card)
                                .distinct()
                                .toList())
                .json();
    }
}
