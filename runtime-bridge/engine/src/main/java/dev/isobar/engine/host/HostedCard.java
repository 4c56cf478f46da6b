package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import java.io.IOException;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;

/** A card of the drawing in one task: the task's own component, or a step that is fused into it. */
record HostedCard(TopologyContext context, String id) {
    /** Tells a reader of a bolt's errors which of its fused steps one belongs to. */
    static final class InStep extends Exception {
        private static final long serialVersionUID = 1;

        InStep(String id) {
            super(id, null, false, false);
        }
    }

    /** Carries a card's failure to the thread that reports it. */
    static final class Failure extends IOException {
        private static final long serialVersionUID = 1;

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

    /** What Storm calls one of its streams. */
    String stream(String own) {
        // One string for all tasks, which each tuple's readers then know again at a glance.
        return (isFused() ? Streams.ofFused(id, own) : own).intern();
    }

    boolean hasSubscribers(String own) {
        return context.getThisTargets().containsKey(stream(own));
    }

    <T extends Throwable> T sign(T failure) {
        if (isFused()) {
            failure.addSuppressed(new InStep(id));
        }
        return failure;
    }

    void report(IErrorReporter reporter, Throwable failure) {
        speak(() -> reporter.reportError(sign(failure)));
    }

    /** Runs what writes to the log. An entry shows its component only by the name of its thread. */
    void speak(Runnable logging) {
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
