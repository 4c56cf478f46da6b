package dev.isobar.components.feed;

import dev.isobar.components.service.MessageDecoder;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;

/** Reads a {@code text/event-stream}. Uses HttpURLConnection, because HttpClient has no read timeout. */
final class ServerSentEvents implements Feed.Events {
    /** Enough to tell that an event is too long. */
    private static final int MAX_KEPT = MessageDecoder.MAX_BYTES + 100;

    private final HttpURLConnection connection;
    private final InputStream in;
    private String id;
    private boolean afterReturn;

    private ServerSentEvents(HttpURLConnection connection, String id) throws IOException {
        this.connection = connection;
        this.in = new BufferedInputStream(connection.getInputStream());
        this.id = id;
    }

    static Feed.Events connect(URI uri, Map<String, String> headers, String lastId) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) Feed.CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) Feed.LONGEST_SILENCE.toMillis());
        connection.setRequestProperty("Accept", "text/event-stream");
        headers.forEach(connection::setRequestProperty);
        if (!lastId.isEmpty()) {
            connection.setRequestProperty("Last-Event-ID", lastId);
        }
        int status = connection.getResponseCode();
        String type = String.valueOf(connection.getContentType());
        if (status != HttpURLConnection.HTTP_OK || !type.startsWith("text/event-stream")) {
            Optional<String> location = Optional.ofNullable(connection.getHeaderField("Location"));
            connection.disconnect();
            throw status == HttpURLConnection.HTTP_OK
                    ? new IOException("it sends " + type + ", not server-sent events")
                    : new RefusedHandshake(status, location);
        }
        return new ServerSentEvents(connection, lastId);
    }

    @Override
    public Feed.Event next() throws IOException {
        String name = "";
        StringBuilder data = new StringBuilder();
        for (String line = line(); !line.isEmpty() || data.isEmpty(); line = line()) {
            String[] parts = line.split(": ?", 2);
            String value = parts.length == 2 ? parts[1] : "";
            switch (parts[0]) {
                case "event" -> name = value;
                case "id" -> id = value;
                case "data" -> data.append(data.length() < MAX_KEPT ? value + "\n" : "");
                default -> name = line.isEmpty() ? "" : name;
            }
        }
        return new Feed.Event(name, id, data.substring(0, data.length() - 1).getBytes(StandardCharsets.ISO_8859_1));
    }

    /** Reads a line as one character for each byte, leaving the decoding to the event's consumer. */
    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        while (true) {
            int b = in.read();
            if (b < 0) {
                throw new EOFException("the server ended it");
            }
            boolean ends = b == '\r' || (b == '\n' && !afterReturn);
            afterReturn = b == '\r';
            if (ends) {
                return line.toString();
            }
            if (b != '\n' && line.length() < MAX_KEPT) {
                line.append((char) b);
            }
        }
    }

    @Override
    public void close() {
        connection.disconnect();
    }
}
