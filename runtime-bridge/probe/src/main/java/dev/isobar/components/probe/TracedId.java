package dev.isobar.components.probe;

/** The probe's view of a record id. Its {@code toString()} says where the record was read. */
public interface TracedId {
    /** The same for all tuples that come from one sampled record, and 0 for a record that is not sampled. */
    long trace();

    /** Tells this tuple from the record's others. A dead letter is known by it. */
    long hash();
}
