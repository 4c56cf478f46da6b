package dev.isobar.engine.own;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.FailingRecords;
import dev.isobar.engine.host.Rejections;
import dev.isobar.engine.own.PoisonDetector.Cause;
import dev.isobar.engine.own.PoisonDetector.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Intercepts a raw bolt's acks, fails and errors, and makes a dead letter of each record that {@link PoisonDetector}
 * gives up on. Storm ties no error to a tuple, so the cause of a fail is taken to be the error that the same thread
 * reported just before or after.
 */
final class PoisonRecords {
    /**
     * After this long an outage's exception ends the worker: a bolt that connects only in prepare() needs the restart.
     */
    static final Duration LONGEST_THROWN_OUTAGE = Duration.ofMinutes(2);

    private final OutputCollector output;
    private final Environment environment;
    private final Rejections rejections;
    private final PoisonDetector detector;
    private final FailingRecords failing;
    private final Supplier<Secrets> secrets;

    /** The latest error or failure of {@link #thread}, until that thread goes on to another input. */
    private @Nullable Cause recent;

    private volatile @Nullable Thread thread;
    private OptionalLong throwingSince = OptionalLong.empty();

    PoisonRecords(TopologyContext context, OutputCollector output, Supplier<Secrets> secrets) {
        this.output = output;
        this.environment = Environment.of(context);
        this.rejections = Rejections.alwaysKept(context, output);
        this.detector = new PoisonDetector(environment::nanos);
        this.failing = FailingRecords.of(context, context.getThisComponentId());
        this.secrets = secrets;
    }

    /** The bolt is about to get an input. */
    void executing() {
        if (Thread.currentThread().equals(thread)) {
            remember(null);
        }
    }

    void ack(Tuple input) {
        Delivery delivery = Delivery.of(input);
        if (delivery != null) {
            delivery.settle(true);
            delivery.visit().endUnlessEmitted(Outcome.CONSUMED);
            succeeded(delivery);
        }
        output.ack(input);
    }

    void fail(Tuple input) {
        Delivery delivery = Delivery.of(input);
        if (delivery == null || delivery.isSettled() || !tryReject(input, delivery)) {
            output.fail(input);
        } else {
            output.ack(input);
        }
        if (delivery != null) {
            delivery.visit().end(Outcome.FAILED, "");
        }
    }

    void reportError(Throwable error) {
        note(error);
        output.reportError(error);
    }

    /** Handles an exception from execute(). Returns false if it should end the worker, as it would in plain Storm. */
    boolean absorbs(Tuple input, Delivery delivery, Throwable exception) {
        if (!delivery.id().isIdentified()
                || Utils.exceptionCauseIsInstanceOf(InterruptedException.class, exception)
                || isLongOutage(exception)) {
            return false;
        }
        reportError(exception);
        if (!delivery.isSettled()) {
            fail(input);
        }
        return true;
    }

    private synchronized boolean isLongOutage(Throwable exception) {
        if (Fault.of(exception) != Fault.OUTAGE) {
            return false;
        }
        long since = throwingSince.orElseGet(environment::nanos);
        throwingSince = OptionalLong.of(since);
        return environment.nanos() - since > LONGEST_THROWN_OUTAGE.toNanos();
    }

    private synchronized void succeeded(Delivery delivery) {
        detector.succeeded(delivery.id().hash());
        failing.succeeded(delivery.id());
        throwingSince = OptionalLong.empty();
        executing();
    }

    private synchronized void note(Throwable error) {
        Cause failedJustNow = recentOfThisThread();
        remember((failedJustNow != null && !failedJustNow.isNamed() ? failedJustNow : new Cause())
                .set(error, secrets.get()));
    }

    private synchronized boolean tryReject(Tuple input, Delivery delivery) {
        delivery.settle(false);
        if (!delivery.id().isIdentified()) {
            return false;
        }
        Throwable thrown = delivery.cause();
        Cause cause = thrown == null ? recentOfThisThread() : new Cause().set(thrown, secrets.get());
        cause = cause == null ? new Cause() : cause;
        remember(cause);
        long record = delivery.id().hash();
        Verdict verdict = detector.failed(record, cause);
        if (verdict == Verdict.REPLAY) {
            failing.failed(delivery.id(), cause::text);
        }
        if (verdict != Verdict.REJECT) {
            delivery.visit().end(verdict == Verdict.DROP ? Outcome.REJECTED : Outcome.FAILED, cause.text());
            return verdict == Verdict.DROP;
        }
        try {
            keep(input, delivery, detector.lastReason(record));
        } catch (IOException e) {
            output.reportError(e);
            return false;
        }
        delivery.visit()
                .end(
                        Outcome.REJECTED,
                        Objects.requireNonNullElse(detector.lastReason(record), PoisonDetector.NO_REASON));
        detector.rejected(record);
        failing.rejected(delivery.id());
        output.emit(StreamNames.REJECTED, List.of());
        return true;
    }

    private void keep(Tuple input, Delivery delivery, @Nullable String reason) throws IOException {
        rejections.reject(
                delivery.id(),
                reason == null ? PoisonDetector.NO_REASON : reason,
                JsonRows.text(new Row(input.getFields().toList(), input.getValues())),
                null);
    }

    private @Nullable Cause recentOfThisThread() {
        return Thread.currentThread().equals(thread) ? recent : null;
    }

    private synchronized void remember(@Nullable Cause cause) {
        recent = cause;
        thread = cause == null ? null : Thread.currentThread();
    }
}
