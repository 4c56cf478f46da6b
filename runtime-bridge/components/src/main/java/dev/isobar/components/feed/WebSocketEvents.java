package dev.isobar.components.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.components.service.MessageDecoder;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Reads a WebSocket's text messages, a bounded way ahead, so that a slow topology slows the server down. A ping then waits
 * behind the unread messages, and the server would hang up. So it gets pongs unasked, as RFC 6455 allows for a heartbeat.
 */
final class WebSocketEvents implements Feed.Events {
    private static final int MAX_CHARS_AHEAD = 1 << 20;

    /** What a signal counts for besides its text, so that pings are bounded too. */
    private static final int CHARS_OF_A_SIGNAL = 50;

    private static final long HEARTBEAT_SECONDS = 2;

    private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
    private final WebSocket socket;
    private long charsAhead;
    private boolean paused;

    /** An event from the socket's listener. */
    private sealed interface Signal {
        default int chars() {
            return CHARS_OF_A_SIGNAL + (this instanceof Part part ? part.text().length() : 0);
        }
    }

    private record Part(String text, boolean last) implements Signal {}

    private record Alive() implements Signal {}

    private record Ended(IOException why) implements Signal {}

    WebSocketEvents(URI uri, Map<String, String> headers) throws IOException, InterruptedException {
        WebSocket.Builder builder =
                HttpClient.newHttpClient().newWebSocketBuilder().connectTimeout(Feed.CONNECT_TIMEOUT);
        headers.forEach(builder::header);
        try {
            socket = builder.buildAsync(uri, new Relay()).get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof WebSocketHandshakeException refused
                    ? new RefusedHandshake(
                            refused.getResponse().statusCode(),
                            refused.getResponse().headers().firstValue("Location"))
                    : new IOException("cannot connect", e.getCause());
        }
        socket.request(1);
        scheduleHeartbeat();
    }

    @Override
    public Feed.Event next() throws IOException, InterruptedException {
        StringBuilder text = new StringBuilder();
        while (true) {
            Signal signal = signals.poll(Feed.LONGEST_SILENCE.toSeconds(), TimeUnit.SECONDS);
            if (signal == null) {
                throw new IOException("it has been silent for " + Feed.LONGEST_SILENCE.toSeconds() + " s");
            }
            taken(signal);
            if (signal instanceof Ended ended) {
                throw ended.why();
            } else if (signal instanceof Part part) {
                text.append(text.length() <= MessageDecoder.MAX_BYTES ? part.text() : "");
                if (part.last()) {
                    return new Feed.Event("", "", text.toString().getBytes(UTF_8));
                }
            }
        }
    }

    private synchronized void arrived(Signal signal) {
        signals.add(signal);
        charsAhead += signal.chars();
        paused = true;
        askIfThereIsRoom();
    }

    private synchronized void taken(Signal signal) {
        charsAhead -= signal.chars();
        askIfThereIsRoom();
    }

    private void askIfThereIsRoom() {
        if (paused && charsAhead < MAX_CHARS_AHEAD) {
            paused = false;
            socket.request(1);
        }
    }

    private void scheduleHeartbeat() {
        CompletableFuture.delayedExecutor(HEARTBEAT_SECONDS, TimeUnit.SECONDS).execute(this::beat);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A connection that broke shows when its messages are read.
    private synchronized void beat() {
        if (!socket.isOutputClosed()) {
            if (paused) {
                socket.sendPong(ByteBuffer.allocate(0));
            }
            scheduleHeartbeat();
        }
    }

    @Override
    public void close() {
        socket.abort();
    }

    private final class Relay implements WebSocket.Listener {
        @Override
        public void onOpen(WebSocket socket) {}

        @Override
        public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            return relay(new Part(text.toString(), last));
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
            return relay(new Ended(new IOException("it sends binary messages, and only text can be read")));
        }

        @Override
        public CompletionStage<?> onPing(WebSocket socket, ByteBuffer data) {
            return relay(new Alive());
        }

        @Override
        public CompletionStage<?> onPong(WebSocket socket, ByteBuffer data) {
            return relay(new Alive());
        }

        @Override
        public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            return relay(new Ended(new IOException("the server ended it with status " + status)));
        }

        @Override
        public void onError(WebSocket socket, Throwable error) {
            signals.add(new Ended(new IOException("the connection broke", error)));
        }

        private CompletionStage<?> relay(Signal signal) {
            arrived(signal);
            return CompletableFuture.completedFuture(signal);
        }
    }
}
