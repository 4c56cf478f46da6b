package dev.isobar.components.probe;

import java.util.List;

/** Several records that are the only value of one tuple. The probe counts, times and taps them as records. */
public interface BundledRecords {
    int size();

    List<?> values(int index);

    TracedId id(int index);
}
