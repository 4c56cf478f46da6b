package dev.isobar.components.service;

import dev.isobar.api.Source;
import dev.isobar.api.Task;

/** A source that subscribes to a service. */
public interface EndlessSource extends Source {
    Subscription subscribe(Task task, Start start);

    @Override
    default Records open(Task task, Start start) {
        return Receiver.start(subscribe(task, start), task);
    }
}
