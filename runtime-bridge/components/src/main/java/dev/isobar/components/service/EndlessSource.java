package dev.isobar.components.service;

import dev.isobar.api.Source;
import dev.isobar.api.Task;

/** A source that subscribes to a service. Time-outs mean an outage further down, so it never gives a record up. */
public interface EndlessSource extends Source {
    Subscription subscribe(Task task);

    @Override
    default int maxReplays() {
        return Integer.MAX_VALUE;
    }

    @Override
    default Records open(Task task) {
        return Receiver.start(subscribe(task), task);
    }
}
