package dev.isobar.cluster.alert;

import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.Poller;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link RuleChecker} looking at each topology that has a rule, and follows changes to the rules' file. Of several
 * processes only one looks at the clusters, so that nobody is told twice; each looks at its own sandbox.
 */
public final class AlertScheduler implements AutoCloseable {
    private final RuleFile file;
    private final Function<HistoryKey, RuleChecker> checkers;
    private final Duration interval;
    private final Consumer<Board> listener;
    private final Map<HistoryKey, Poller<List<RuleStatus>>> looking = new HashMap<>();
    private final Map<String, RuleStatus> statuses = new HashMap<>();
    private final Poller<List<Rule>> reading;
    private List<Rule> rules = List.of();
    private Optional<String> fault = Optional.empty();
    private @Nullable FileChannel duty;
    private boolean closed;

    /** Every rule, and why the file cannot be used, if it cannot. The rules that were last read then stay in force. */
    public record Board(List<RuleStatus> statuses, Optional<String> fault) {}

    /** The listener is called on the lookout's threads. */
    public AlertScheduler(
            RuleFile file, Function<HistoryKey, RuleChecker> checkers, Duration interval, Consumer<Board> listener) {
        this.file = file;
        this.checkers = checkers;
        this.interval = interval;
        this.listener = listener;
        reading = Poller.start(file::load, interval, this::follow);
    }

    /** Reads the file now. */
    public void refresh() {
        reading.resume();
    }

    @Override
    public synchronized void close() {
        closed = true;
        reading.close();
        looking.values().forEach(Poller::close);
        try {
            if (duty != null) {
                duty.close();
            }
        } catch (IOException ignored) {
            // The lock ends with the process at the latest.
        }
    }

    private synchronized void follow(Poller.Update<List<Rule>> update) {
        if (closed) {
            return;
        }
        List<Rule> before = rules;
        rules = update.value().orElse(List.of());
        fault = update.failure().map(Throwable::getMessage);
        Set<HistoryKey> wanted = new HashSet<>();
        boolean onDuty = !rules.isEmpty() && takeDuty();
        rules.stream()
                .map(Rule::historyKey)
                .filter(historyKey -> onDuty || historyKey.isInSandbox())
                .forEach(wanted::add);
        List.copyOf(looking.keySet()).stream()
                .filter(historyKey -> !wanted.contains(historyKey))
                .forEach(historyKey ->
                        Objects.requireNonNull(looking.remove(historyKey)).close());
        if (!rules.equals(before)) {
            looking.values().forEach(Poller::resume);
        }
        wanted.forEach(historyKey -> looking.computeIfAbsent(historyKey, this::start));
        publish();
    }

    private Poller<List<RuleStatus>> start(HistoryKey historyKey) {
        RuleChecker checker = checkers.apply(historyKey);
        return Poller.start(
                () -> checker.look(rulesOf(historyKey)),
                interval,
                update -> update.value().ifPresent(this::take));
    }

    private synchronized List<Rule> rulesOf(HistoryKey historyKey) {
        return rules.stream()
                .filter(rule -> rule.historyKey().equals(historyKey))
                .toList();
    }

    private synchronized void take(List<RuleStatus> found) {
        found.forEach(status -> statuses.put(status.rule().id(), status));
        publish();
    }

    private void publish() {
        statuses.values().removeIf(status -> !rules.contains(status.rule()));
        listener.accept(new Board(
                rules.stream()
                        .map(rule -> statuses.getOrDefault(
                                rule.id(),
                                new RuleStatus(
                                        rule,
                                        RuleStatus.State.UNKNOWN,
                                        looking.containsKey(rule.historyKey())
                                                ? "no numbers yet"
                                                : "another Isobar window is watching it")))
                        .toList(),
                fault));
    }

    /** Where the lock cannot be had at all, it is better to tell twice than never. */
    private boolean takeDuty() {
        if (duty != null) {
            return true;
        }
        try {
            FileChannel channel = FileChannel.open(file.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                duty = channel.tryLock() == null ? null : channel;
            } finally {
                if (duty == null) {
                    channel.close();
                }
            }
            return duty != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        } catch (IOException noLocks) {
            return true;
        }
    }
}
