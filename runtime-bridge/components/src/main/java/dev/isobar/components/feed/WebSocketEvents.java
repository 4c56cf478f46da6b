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

/** Reads a WebSocket's text messages. It asks for one part at a time, so a slow topology slows the server down. */
record WebSocketEvents(WebSocket socket, BlockingQueue<Signal> signals) implements Feed.Events {
    /** An event from the socket's listener. */
    sealed interface Signal {}

    private record Part(String text, boolean last) implements Signal {}

    private record Alive() implements Signal {}

    private record Ended(IOException why) implements Signal {}

    static Feed.Events connect(URI uri, Map<String, String> headers) throws IOException, InterruptedException {
        BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
        WebSocket.Builder builder =
                HttpClient.newHttpClient().newWebSocketBuilder().connectTimeout(Feed.CONNECT_TIMEOUT);
        headers.forEach(builder::header);
        try {
            return new WebSocketEvents(
                    builder.buildAsync(uri, new Relay(signals)).get(), signals);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof WebSocketHandshakeException refused
                    ? new IOException("it answers with HTTP status "
                            + refused.getResponse().statusCode())
                    : new IOException("cannot connect", e.getCause());
        }
    }

    @Override
    public Feed.Event next() throws IOException, InterruptedException {
        StringBuilder text = new StringBuilder();
        while (true) {
            socket.request(1);
            Signal signal = signals.poll(Feed.LONGEST_SILENCE.toSeconds(), TimeUnit.SECONDS);
            if (signal == null) {
                throw new IOException("it has been silent for " + Feed.LONGEST_SILENCE.toSeconds() + " s");
            } else if (signal instanceof Ended ended) {
                throw ended.why();
            } else if (signal instanceof Part part) {
                text.append(text.length() <= MessageDecoder.MAX_BYTES ? part.text() : "");
                if (part.last()) {
                    return new Feed.Event("", "", text.toString().getBytes(UTF_8));
                }
            }
        }
    }

    @Override
    public void close() {
        socket.abort();
    }

    private record Relay(BlockingQueue<Signal> signals) implements WebSocket.Listener {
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
            signals.add(signal);
            return CompletableFuture.completedFuture(signal);
        }
    }
}
