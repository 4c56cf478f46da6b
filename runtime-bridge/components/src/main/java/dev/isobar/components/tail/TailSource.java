package dev.isobar.components.tail;

import dev.isobar.api.Task;
import dev.isobar.components.service.Decoder;
import dev.isobar.components.service.EndlessSource;
import dev.isobar.components.service.Subscription;
import java.util.List;

/**
 * Emits each line that is added to a file.
 *
 * @param fromBeginning where a new run starts in a file that is there already
 */
public record TailSource(String path, boolean fromBeginning, Decoder decoder) implements EndlessSource {
    @Override
    public List<String> fields() {
        return decoder.fields();
    }

    @Override
    public Positions positions() {
        return Positions.NONE;
    }

    @Override
    public Subscription subscribe(Task task, Start start) {
        return new Tail(this, task);
    }
}
