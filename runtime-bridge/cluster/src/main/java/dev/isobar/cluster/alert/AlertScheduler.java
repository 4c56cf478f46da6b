package dev.isobar.cluster.alert;

import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.Poller;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Polls a {@link RuleChecker} for each topology that has a rule, and reloads the rules file. Only the process that
 * holds the file's lock checks clusters, so that no notice is sent twice. Each process checks its own sandbox.
 */
public final class AlertScheduler implements AutoCloseable {
    private final RuleFile file;
    private final Function<HistoryKey, RuleChecker> checkers;
    private final Duration interval;
    private final Consumer<Statuses> listener;
    private final Map<HistoryKey, Poller<List<RuleStatus>>> checkPollers = new HashMap<>();
    private final Map<String, RuleStatus> statuses = new HashMap<>();
    private final Poller<List<Rule>> filePoller;
    private List<Rule> rules = List.of();
    private Optional<String> fault = Optional.empty();
    private @Nullable FileChannel lockChannel;
    private boolean closed;

    /** Every rule's status, and the error if the file cannot be read. The rules last read then stay in force. */
    public record Statuses(List<RuleStatus> statuses, Optional<String> fault) {}

    /** The listener is called on the pollers' threads. */
    public AlertScheduler(
            RuleFile file, Function<HistoryKey, RuleChecker> checkers, Duration interval, Consumer<Statuses> listener) {
        this.file = file;
        this.checkers = checkers;
        this.interval = interval;
        this.listener = listener;
        filePoller = Poller.start(file::load, interval, this::applyRules);
    }

    /** Reads the file now. */
    public void refresh() {
        filePoller.resume();
    }

    @Override
    public synchronized void close() {
        closed = true;
        filePoller.close();
        checkPollers.values().forEach(Poller::close);
        try {
            if (lockChannel != null) {
                lockChannel.close();
            }
        } catch (IOException ignored) {
            // The lock ends with the process at the latest.
        }
    }

    private synchronized void applyRules(Poller.Update<List<Rule>> update) {
        if (closed) {
            return;
        }
        List<Rule> before = rules;
        rules = update.value().orElse(List.of());
        fault = update.failure().map(Throwable::getMessage);
        boolean holdsLock = !rules.isEmpty() && acquireLock();
        Set<HistoryKey> wanted = rules.stream()
                .map(Rule::historyKey)
                .filter(historyKey -> holdsLock || historyKey.isInSandbox())
                .collect(Collectors.toSet());
        List.copyOf(checkPollers.keySet()).stream()
                .filter(historyKey -> !wanted.contains(historyKey))
                .forEach(historyKey ->
                        Objects.requireNonNull(checkPollers.remove(historyKey)).close());
        if (!rules.equals(before)) {
            checkPollers.values().forEach(Poller::resume);
        }
        wanted.forEach(historyKey -> checkPollers.computeIfAbsent(historyKey, this::start));
        publish();
    }

    private Poller<List<RuleStatus>> start(HistoryKey historyKey) {
        RuleChecker checker = checkers.apply(historyKey);
        return Poller.start(
                () -> checker.check(rulesOf(historyKey)),
                interval,
                update -> update.value().ifPresent(this::updateStatuses));
    }

    private synchronized List<Rule> rulesOf(HistoryKey historyKey) {
        return rules.stream()
                .filter(rule -> rule.historyKey().equals(historyKey))
                .toList();
    }

    private synchronized void updateStatuses(List<RuleStatus> found) {
        found.forEach(status -> statuses.put(status.rule().id(), status));
        publish();
    }

    private void publish() {
        statuses.values().removeIf(status -> !rules.contains(status.rule()));
        listener.accept(new Statuses(rules.stream().map(this::statusOf).toList(), fault));
    }

    private RuleStatus statusOf(Rule rule) {
        String unchecked =
                checkPollers.containsKey(rule.historyKey()) ? "no numbers yet" : "another Isobar window is watching it";
        return statuses.getOrDefault(rule.id(), new RuleStatus(rule, RuleStatus.State.UNKNOWN, unchecked));
    }

    /** Returns true also where the file system has no locks: a duplicate notice is better than none. */
    private boolean acquireLock() {
        if (lockChannel != null) {
            return true;
        }
        try {
            FileChannel channel = FileChannel.open(file.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                lockChannel = channel.tryLock() == null ? null : channel;
            } finally {
                if (lockChannel == null) {
                    channel.close();
                }
            }
            return lockChannel != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        } catch (IOException noLocks) {
            return true;
        }
    }
}
