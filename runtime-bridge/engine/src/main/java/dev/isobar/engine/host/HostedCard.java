package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import java.io.IOException;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;

/** A card of the drawing in one task: the task's own component, or a step that is fused into it. */
record HostedCard(TopologyContext context, String id) {
    /** The marker that {@code FusedStepError} looks for in a stack trace. The IDE relies on this class's name. */
    static final class InStep extends Exception {
        InStep(String id) {
            super(id, null, false, false);
        }
    }

    /** Carries a card's failure to the thread that reports it. */
    static final class Failure extends IOException {
        private final transient HostedCard card;

        Failure(HostedCard card, Throwable cause) {
            super(cause);
            this.card = card;
        }

        HostedCard card() {
            return card;
        }

        void report(IErrorReporter reporter, Secrets secrets) {
            card.report(reporter, secrets.conceal(requireNonNull(getCause())));
        }
    }

    static HostedCard of(TopologyContext context) {
        return new HostedCard(context, context.getThisComponentId());
    }

    boolean isFused() {
        return !id.equals(context.getThisComponentId());
    }

    /** The name in Storm of one of the card's streams. */
    String stream(String own) {
        // Interned, so that readers can compare by identity.
        return (isFused() ? Streams.ofFused(id, own) : own).intern();
    }

    boolean hasSubscribers(String own) {
        return context.getThisTargets().containsKey(stream(own));
    }

    <T extends Throwable> T withStepMarker(T failure) {
        if (isFused()) {
            failure.addSuppressed(new InStep(id));
        }
        return failure;
    }

    void report(IErrorReporter reporter, Throwable failure) {
        logAsCard(() -> reporter.reportError(withStepMarker(failure)));
    }

    /** Runs logging code with the card's id in the thread's name, from which the IDE tells a log entry's component. */
    void logAsCard(Runnable logging) {
        Thread thread = Thread.currentThread();
        String name = thread.getName();
        thread.setName(name.replace("-" + context.getThisComponentId() + "-executor[", "-" + id + "-executor["));
        try {
            logging.run();
        } finally {
            thread.setName(name);
        }
    }
}
