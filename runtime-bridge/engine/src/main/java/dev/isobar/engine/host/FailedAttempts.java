package dev.isobar.engine.host;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Secrets;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;

/** Reports the outages for which one card fails tuples, and tells the probe of a record that fails at each replay. */
public final class FailedAttempts {
    private final SparseErrors errors;
    private final FailingRecords records;
    private final Secrets secrets;

    public FailedAttempts(TopologyContext context, IErrorReporter reporter, Secrets secrets) {
        this(HostedCard.of(context), reporter, secrets);
    }

    FailedAttempts(HostedCard card, IErrorReporter reporter, Secrets secrets) {
        this.errors = new SparseErrors(card, reporter, Environment.of(card.context()));
        this.records = FailingRecords.of(card.context(), card.id());
        this.secrets = secrets;
    }

    public void failed(RecordId id, Throwable outage) {
        errors.report(() -> secrets.conceal(outage));
        records.failed(id, () -> secrets.conceal(BadValueException.reason(outage)));
    }

    public void succeeded(RecordId id) {
        records.succeeded(id);
    }
}
