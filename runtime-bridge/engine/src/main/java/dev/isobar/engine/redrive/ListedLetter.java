package dev.isobar.engine.redrive;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Origin;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.components.probe.protocol.RedriveRequest;

/**
 * A dead letter, and what has become of it.
 *
 * @param run the id of the run that wrote it
 * @param cause why it was last rejected
 * @param note what else there is to say of its status, if anything
 */
public record ListedLetter(String run, DeadLetter letter, Status status, String cause, String note) {
    /** Where a letter stands. */
    public enum Status {
        WAITING("waiting"),
        /** It was re-driven, and did not get through. It can be re-driven once more. */
        REJECTED_AGAIN("rejected again"),
        /** It is checkpointed, and is sent until it is acked. */
        SENT("sent"),
        DONE("done"),
        /** A later run has its record, or has started fresh. */
        SUPERSEDED("superseded"),
        /** The latest run has not said what state it took over. */
        UNKNOWN("unknown"),
        NOT_REDRIVABLE("cannot be re-driven");

        private final String words;

        Status(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** Empty for a letter of release 0.1.0. */
    public String id() {
        return letter.id() == null ? "" : letter.id();
    }

    /** Where its source record was read. */
    public String place() {
        return new Origin(letter.source(), letter.line()).toString();
    }

    /** Whether there is nothing left to do about it. */
    public boolean isSettled() {
        return status == Status.DONE || status == Status.SUPERSEDED;
    }

    public boolean canBeRedriven() {
        return status == Status.WAITING || status == Status.REJECTED_AGAIN;
    }

    /** Whether an upsert sink has rejected it only because its key has a row. */
    public boolean canOverwrite() {
        return canBeRedriven() && cause.equals(DeadLetter.ROW_EXISTS);
    }

    /** Only for a letter that {@link #canBeRedriven}. No other overwrites than one that {@link #canOverwrite}. */
    public RedriveRequest.Letter toRedrive(boolean overwrite) {
        return new RedriveRequest.Letter(
                id(),
                run,
                letter.component(),
                letter.source(),
                letter.line(),
                requireNonNull(letter.split()),
                requireNonNull(letter.position()),
                requireNonNull(letter.content()),
                overwrite && canOverwrite());
    }
}
