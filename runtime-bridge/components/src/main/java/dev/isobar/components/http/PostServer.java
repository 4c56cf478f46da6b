package dev.isobar.components.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open {@link HttpSource}. It checks and decodes each request on the request's own thread. */
final class PostServer implements Source.Records {
    static final int MAX_RECORDS = 10_000;
    static final int MAX_WAITING = 100;

    /** Of all waiting bodies together. Their records take many times as much memory. */
    static final int MAX_WAITING_BYTES = 8 * MessageDecoder.MAX_BYTES;

    private static final Logger LOG = LoggerFactory.getLogger(PostServer.class);
    private static final Duration TIME_TO_SEND = Duration.ofSeconds(30);
    private static final int MAX_DISCARDED_BYTES = 16 * MessageDecoder.MAX_BYTES;
    private static final String BEARER = "Bearer ";
    private static final String BUSY = "Too many requests are waiting";

    private final HttpSource source;
    private final Secrets secrets;
    private final MessageDecoder decoder;
    private final WaitingRequests waiting = new WaitingRequests();
    private final Semaphore places = new Semaphore(MAX_WAITING);
    private final Semaphore bytes = new Semaphore(MAX_WAITING_BYTES);
    private final AtomicLong requests = new AtomicLong();
    private final AtomicReference<Source.@Nullable Outage> outage = new AtomicReference<>();
    private final HttpServer server;
    private final RequestThreads threads;
    private boolean formatIsDown;

    @SuppressWarnings("AddressSelection") // A server listens on one address.
    PostServer(HttpSource source, Secrets secrets) throws IOException {
        this.source = source;
        this.secrets = secrets;
        this.decoder = new MessageDecoder(source.format(), secrets);
        if (token().length == 0) {
            throw new IOException("The token of the HTTP source is empty. Give its secret a value");
        }
        // The server writes headers and body apart. Without this, each answer waits 40 ms for the sender's TCP ack.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(source.address(), source.port()), 2 * MAX_WAITING);
        } catch (IOException e) {
            throw Service.failure(
                    "The HTTP source cannot listen on " + source.address() + ", port " + source.port(), e);
        }
        threads = new RequestThreads(2 * MAX_WAITING, source.timeout().plus(TIME_TO_SEND));
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
        LOG.info("The HTTP source listens on {}", server.getAddress());
    }

    /** As it is now, since a new one may have been uploaded. */
    private byte[] token() {
        return secrets.reveal(source.token()).strip().getBytes(UTF_8);
    }

    InetSocketAddress address() {
        return server.getAddress();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange);
            discard(exchange.getRequestBody());
            answer.send(exchange);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Many clients read no answer until they have sent all, and would see only a broken connection. */
    private static void discard(InputStream body) throws IOException {
        byte[] buffer = new byte[4_096];
        int discarded = 0;
        for (int count; discarded < MAX_DISCARDED_BYTES && (count = body.read(buffer)) >= 0; ) {
            discarded += count;
        }
    }

    private Answer answer(HttpExchange exchange) throws IOException, InterruptedException {
        if (!hasToken(exchange.getRequestHeaders().getFirst("Authorization"))) {
            return Answer.error(401, "Send the source's token in the header Authorization: Bearer TOKEN")
                    .with("WWW-Authenticate", "Bearer");
        }
        if (!exchange.getRequestMethod().equals("POST")) {
            return Answer.error(405, "Send messages with POST").with("Allow", "POST");
        }
        String encoding = exchange.getRequestHeaders().getFirst("Content-Encoding");
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            return Answer.error(415, "Send the body with no Content-Encoding");
        }
        if (!places.tryAcquire()) {
            return Answer.tryAgain(429, BUSY);
        }
        try {
            return answer(exchange.getRequestBody().readNBytes(MessageDecoder.MAX_BYTES + 1));
        } finally {
            places.release();
        }
    }

    /** The comparison's time depends only on the length of what was sent, and so tells nothing of the token. */
    private boolean hasToken(@Nullable String header) {
        byte[] token = token();
        return header != null
                && token.length > 0
                && header.regionMatches(/* ignoreCase= */ true, 0, BEARER, 0, BEARER.length())
                && MessageDigest.isEqual(
                        header.substring(BEARER.length()).strip().getBytes(ISO_8859_1), token);
    }

    private Answer answer(byte[] body) throws InterruptedException {
        if (body.length > MessageDecoder.MAX_BYTES) {
            return tooLarge(MessageDecoder.MAX_BYTES, "bytes");
        }
        if (!bytes.tryAcquire(body.length)) {
            return Answer.tryAgain(429, BUSY);
        }
        try {
            List<byte[]> messages = source.format() instanceof JsonFormat ? JsonBatch.split(body) : List.of(body);
            if (messages.size() > MAX_RECORDS) {
                return tooLarge(MAX_RECORDS, "records");
            }
            String name = "request " + requests.incrementAndGet();
            return waiting.await(name, decode(name, messages), source.timeout());
        } catch (IOException e) {
            return Answer.tryAgain(503, "A service that the format needs is down");
        } finally {
            bytes.release(body.length);
        }
    }

    private static Answer tooLarge(int limit, String unit) {
        return Answer.error(
                413, String.format(Locale.ROOT, "A request can have %,d %s. No record was taken", limit, unit));
    }

    private synchronized List<Source.Item> decode(String request, List<byte[]> messages) throws IOException {
        List<Source.Item> records = new ArrayList<>();
        try {
            for (byte[] message : messages) {
                records.add(decoder.decode(new Origin(request, records.size() + 1L), message));
            }
        } catch (IOException e) {
            if (!formatIsDown) {
                outage.set(new Source.Outage(e));
            }
            formatIsDown = true;
            throw e;
        }
        formatIsDown = false;
        return records;
    }

    @Override
    public Optional<Source.Item> next() {
        Source.Outage unreported = outage.getAndSet(null);
        return Optional.of(unreported != null ? unreported : waiting.take().orElseGet(Source.Idle::new));
    }

    @Override
    public void acked(Origin origin) {
        waiting.acked(origin);
    }

    @Override
    public void close() {
        waiting.close();
        threads.close();
        server.stop(0);
    }
}
