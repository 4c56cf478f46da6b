package dev.isobar.components.tail;

import dev.isobar.api.Format;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.IdleReader;
import dev.isobar.components.service.Receiver;
import java.util.List;

/**
 * Emits each line that is added to a file, as one split across all its rotations.
 *
 * @param fromBeginning whether a clean start reads the lines that the file already has
 */
public record TailSource(String path, boolean fromBeginning, Format format) implements Source {
    @Override
    public List<String> fields() {
        return format.names();
    }

    @Override
    public Positions positions() {
        return Positions.SPLITS;
    }

    @Override
    public Records open(Task task, Start start) {
        return task.index() == 0 ? Receiver.start(new TailReader(this, task, start), task) : new IdleReader();
    }
}
