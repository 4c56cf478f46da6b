package dev.isobar.components.tail;

import dev.isobar.api.Format;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.IdleReader;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.service.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Emits each line that is added to a file, as one split across all its rotations.
 *
 * @param fromBeginning whether a clean start reads the lines that the file already has
 * @param encoding one in which a line ends as in ASCII
 * @param lineEndWait how long a last line with no line break must stay unchanged to be emitted
 */
public record TailSource(String path, boolean fromBeginning, String encoding, Duration lineEndWait, Format format)
        implements Source {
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

    @Override
    public List<Item> decodeAgain(Task task, List<Bad> records) throws IOException {
        return new MessageDecoder(format, task.secrets()).decodeAgain(records, TailReader::isUnreadLine);
    }
}
