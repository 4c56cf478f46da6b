package dev.isobar.components.http;

import dev.isobar.api.Format;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.MessageDecoder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Emits the messages that are posted to it. It keeps none of them: until a sender has its answer, the record is the
 * sender's to send again.
 *
 * @param address the IP address or host name to listen on
 * @param token what a sender must give as its bearer token
 * @param timeout how long a request waits for its records to be acked
 */
public record HttpSource(String address, int port, String token, Duration timeout, Format format) implements Source {
    @Override
    public List<String> fields() {
        return format.names();
    }

    @Override
    public Positions positions() {
        return Positions.NONE;
    }

    @Override
    public Records open(Task task, Start start) throws IOException {
        return new PostServer(this, task.secrets());
    }

    @Override
    public List<Item> decodeAgain(Task task, List<Bad> records) throws IOException {
        return new MessageDecoder(format, task.secrets()).decodeAgain(records, any -> true);
    }
}
