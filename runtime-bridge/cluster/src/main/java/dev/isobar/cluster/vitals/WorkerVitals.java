package dev.isobar.cluster.vitals;

import dev.isobar.cluster.reading.WorkerSlot;

/**
 * One worker's memory, in bytes.
 *
 * @param heapLive the heap in use after the last garbage collections
 * @param gc the share of its time that it spends collecting, from 0 to 1
 */
public record WorkerVitals(WorkerSlot worker, long heapUsed, long heapLive, long heapMax, double gc) {}
