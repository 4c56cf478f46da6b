package dev.isobar.components.redis;

import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.IdleReader;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.service.Receiver;
import java.io.IOException;
import java.util.List;

/**
 * Reads a stream as one split. The consumer group follows the checkpointed offset, and is used only if there is no
 * checkpoint.
 *
 * @param fromBeginning where a new group starts
 */
public record RedisStreamSource(RedisKey stream, String group, boolean fromBeginning, EntryLayout layout)
        implements Source {
    @Override
    public List<String> fields() {
        return layout.names();
    }

    @Override
    public Positions positions() {
        return Positions.SPLITS;
    }

    @Override
    public Records open(Task task, Start start) {
        return task.index() == 0 ? Receiver.start(new RedisStreamReader(this, task, start), task) : new IdleReader();
    }

    @Override
    public List<Item> decodeAgain(Task task, List<Bad> records) throws IOException {
        if (!(layout instanceof EntryLayout.Wrapped wrapped)) {
            throw new IOException("only an entry that holds a message can be decoded again");
        }
        return new MessageDecoder(wrapped.format(), task.secrets())
                .decodeAgain(records, bad -> !bad.reason().startsWith(EntryDecoder.NO_FIELD));
    }
}
