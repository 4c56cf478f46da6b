package dev.isobar.components.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.service.Service;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A feed by its URL: {@code http} or {@code https} for server-sent events, {@code ws} or {@code wss} for a WebSocket. */
public record Feed(String url, String token) implements Service {
    /** Mastodon and Bluesky are never silent for this long, so a connection that is must be dead. */
    static final Duration LONGEST_SILENCE = Duration.ofSeconds(90);

    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private static final int SAMPLES = 50;
    private static final Duration SAMPLING = Duration.ofSeconds(5);

    /**
     * One message. An oversized message is truncated.
     *
     * @param name the name of a server-sent event, or empty
     */
    @SuppressWarnings("ArrayRecordComponent") // It is neither compared nor changed.
    record Event(String name, String id, byte[] data) {
        String text() {
            return new String(data, UTF_8);
        }
    }

    /** An open feed. */
    interface Events extends Closeable {
        /** Blocks until the next event. Throws if the feed ends. */
        Event next() throws IOException, InterruptedException;
    }

    /**
     * Connects without following redirects, which would leak the token. Only a Mastodon server can name
     * another host.
     *
     * @param lastId the id of the last server-sent event that was read, or empty
     * @param query a parameter to add to the URL, or empty
     */
    Events connect(Secrets secrets, String lastId, String query) throws IOException, InterruptedException {
        Map<String, String> headers = new HashMap<>();
        if (!token.isEmpty()) {
            headers.put("Authorization", "Bearer " + secrets.reveal(token));
        }
        try {
            String revealed = secrets.reveal(url);
            URI uri = new URI(
                    query.isEmpty()
                            ? revealed
                            : revealed.replaceAll("(?<=[?&])cursor=\\d*", "")
                                    + (revealed.contains("?") ? "&" : "?")
                                    + query);
            try {
                return open(uri, headers, lastId);
            } catch (RefusedHandshake refused) {
                Optional<URI> other = refused.mayBeElsewhere() ? MastodonStreaming.elsewhere(uri) : Optional.empty();
                if (other.isEmpty()) {
                    throw refused;
                }
                try {
                    return open(other.get(), headers, lastId);
                } catch (IOException e) {
                    throw Service.failure("its streaming host " + other.get().getRawAuthority(), e);
                }
            }
        } catch (URISyntaxException e) {
            throw new IOException(url + " is not a URL: " + e.getReason());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static Events open(URI uri, Map<String, String> headers, String lastId)
            throws IOException, InterruptedException {
        return switch (String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT)) {
            case "http", "https" -> ServerSentEvents.connect(uri, headers, lastId);
            case "ws", "wss" -> new WebSocketEvents(uri, headers);
            default -> throw new IOException("a feed's URL starts with http, https, ws or wss");
        };
    }

    IOException failure(IOException cause) {
        return Service.failure("The feed " + url, cause);
    }

    /** The host in the URL, with secrets not filled in. */
    String name() {
        return url.replaceFirst("^\\w+://([^/?#]*).*", "$1");
    }

    @Override
    public String test(Secrets secrets) throws IOException, InterruptedException {
        connect(secrets, "", "").close();
        return "Connected to " + name() + ".";
    }

    @Override
    public List<FoundColumn> findColumns(Secrets secrets) throws IOException, InterruptedException {
        List<String> messages = new CopyOnWriteArrayList<>();
        Events events = connect(secrets, "", "");
        // A read cannot be interrupted, so it runs on a thread that is abandoned if the feed stays quiet.
        Thread reader = new Thread(() -> sample(events, messages), "feed-sample");
        reader.setDaemon(true);
        reader.start();
        reader.join(SAMPLING.toMillis());
        return JsonFormat.findColumns(List.copyOf(messages));
    }

    private static void sample(Events events, List<String> messages) {
        try (events) {
            while (messages.size() < SAMPLES) {
                messages.add(events.next().text());
            }
        } catch (IOException | InterruptedException ended) {
            // What came before the end is the sample.
        }
    }
}
