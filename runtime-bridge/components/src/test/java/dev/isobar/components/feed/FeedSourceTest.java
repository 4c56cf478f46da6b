package dev.isobar.components.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.WebServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The messages are written after the two services' documentation. */
class FeedSourceTest {
    private static final String STATUS = """
            {"id":"1","created_at":"2024-03-31T14:05:00.000Z","language":"en","reblog":null,"account":{"acct":"a@example.org"},\
            "content":"<p>Storm &amp; <a href=\\"https://example.org/tags/rain\\">#<span>rain</span></a></p><p>it&#39;s ☔</p>"}""";
    private static final String COMMIT = """
            {"did":"did:plc:a","time_us":%s,"kind":"commit","commit":{"operation":"create","collection":"app.bsky.feed.%s",\
            "rkey":"k","record":{"langs":["de"],"text":"%s"}}}""";
    private static final List<Object> POST =
            List.of("1", "a@example.org", "Storm & #rain\nit's ☔", "en", Instant.parse("2024-03-31T14:05:00Z"));

    private final List<String> requests = new CopyOnWriteArrayList<>();

    private static List<Object> next(Source.Records records) throws Exception {
        return ((Source.Good) Await.items(records, 1).get(0)).values();
    }

    @Test
    void mastodonsEventsGivePostsThatHaveAKeyword() throws Exception {
        String events = ":thump\n\nevent: delete\ndata: 7\n\nevent: update\ndata: " + STATUS.replace("Storm", "Sun")
                + "\n\nevent: update\r\ndata: " + STATUS + "\r\n\r\n";
        try (WebServer server = new WebServer(exchange -> {
                    requests.add(exchange.getRequestHeaders().getFirst("Authorization"));
                    WebServer.stream(exchange, events);
                });
                Source.Records records = FeedSource.posts(
                                new Feed(server.url(), Given.SECRET), List.of("snow", "STORM", "href"))
                        .open(Given.TASK, Source.Start.CLEAN)) {
            assertThat(next(records)).isEqualTo(POST);
            assertThat(requests).containsExactly("Bearer " + Given.PASSWORD);
        }
    }

    @Test
    void aBrokenFeedIsReportedOnceAndGoesOnFromItsLastEvent() throws Exception {
        try (WebServer server = new WebServer(exchange -> {
                    requests.add(String.valueOf(exchange.getRequestHeaders().getFirst("Last-Event-ID")));
                    if (requests.size() == 1) {
                        WebServer.stream(
                                exchange, "id: 41\ndata: {\"user\":\ndata: {\"name\": \"a\"}}\n\nid: 42\ndata: {\"cut");
                        exchange.close();
                    } else if (requests.size() <= 3) {
                        WebServer.answer(exchange, 503);
                    } else {
                        WebServer.stream(
                                exchange,
                                "data: " + "x".repeat(3_000_000) + "\n\ndata: {\"user\": {\"name\": \"b\"}}\n\n");
                    }
                });
                Source.Records records = new FeedSource(
                                new Feed(server.url(), ""),
                                JsonFormat.of(Field.of("user_name", Type.STRING)),
                                List.of())
                        .open(Given.TASK, Source.Start.CLEAN)) {
            List<Object> items = Await.values(records, 4);
            assertThat(items.get(0)).isEqualTo("a");
            assertThat(((Source.Outage) items.get(1)).failure()).hasMessageEndingWith("HTTP status 503");
            assertThat(((Source.Bad) items.get(2)).reason()).isEqualTo("it has more than 1,000,000 bytes");
            assertThat(items.get(3)).isEqualTo("b");
            assertThat(requests).containsExactly("null", "41", "41", "41");
        }
    }

    @Test
    void aWebSocketGivesBothServicesPostsAndResumesAtJetstreamsCursor() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Source.Records records = FeedSource.posts(
                                new Feed("ws://127.0.0.1:" + server.getLocalPort() + "/subscribe?x=1", ""), List.of())
                        .open(Given.TASK, Source.Start.CLEAN)) {
            try (Socket client = accept(server)) {
                send(client, COMMIT.formatted(1_000_000, "like", ""));
                send(client, COMMIT.formatted(2_000_000, "post", "Grüße"));
                assertThat(next(records))
                        .containsExactly(
                                "at://did:plc:a/app.bsky.feed.post/k",
                                "did:plc:a",
                                "Grüße",
                                "de",
                                Instant.ofEpochSecond(2));
            }
            try (Socket client = accept(server)) {
                send(client, JsonRows.text(Given.row("event payload", "update", STATUS)));
                assertThat(next(records)).isEqualTo(POST);
            }
            assertThat(requests)
                    .containsExactly("GET /subscribe?x=1 HTTP/1.1", "GET /subscribe?x=1&cursor=2000001 HTTP/1.1");
        }
    }

    private WebServer mastodon(int status, String streamingUrl) throws IOException {
        return new WebServer(exchange -> {
            if (exchange.getRequestURI().getPath().equals("/api/v2/instance")) {
                byte[] json =
                        ("{\"configuration\":{\"urls\":{\"streaming\":\"" + streamingUrl + "\"}}}").getBytes(UTF_8);
                exchange.sendResponseHeaders(200, json.length);
                exchange.getResponseBody().write(json);
                exchange.close();
            } else {
                WebServer.answer(exchange, status);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 404})
    void mastodonIsFollowedToTheStreamingHostThatItNames(int status) throws Exception {
        try (WebServer streaming = new WebServer(exchange -> {
                    requests.add(exchange.getRequestURI() + " "
                            + exchange.getRequestHeaders().getFirst("Authorization"));
                    WebServer.stream(exchange, "event: update\ndata: " + STATUS + "\n\n");
                });
                WebServer web = mastodon(status, streaming.url().replace("http", "ws"));
                Source.Records records = FeedSource.posts(
                                new Feed(web.url() + "api/v1/streaming/hashtag?tag=r%C3%A9", Given.SECRET), List.of())
                        .open(Given.TASK, Source.Start.CLEAN)) {
            assertThat(next(records)).isEqualTo(POST);
            assertThat(requests).containsExactly("/api/v1/streaming/hashtag?tag=r%C3%A9 Bearer " + Given.PASSWORD);
        }
    }

    @Test
    void aStreamingHostThatRefusesIsNamed() throws Exception {
        try (WebServer streaming = new WebServer(exchange -> WebServer.answer(exchange, 401));
                WebServer web = mastodon(301, streaming.url().replace("http", "ws"))) {
            Feed feed = new Feed(web.url().replace("http", "ws") + "api/v1/streaming?stream=public", "");

            assertThatThrownBy(() -> feed.test(Given.SECRETS))
                    .hasMessageContaining(
                            "its streaming host " + URI.create(streaming.url()).getAuthority())
                    .hasMessageEndingWith("HTTP status 401");
        }
    }

    @Test
    void aWebSocketThatIsNotReadAnswersPingsAndLosesNothing() throws Exception {
        String padding = "x".repeat(10_000);
        ExecutorService threads = Executors.newCachedThreadPool();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Future<Socket> accepted = threads.submit(() -> accept(server));
            try (Feed.Events events =
                            new Feed("ws://127.0.0.1:" + server.getLocalPort(), "").connect(Given.SECRETS, "", "");
                    Socket client = accepted.get()) {
                client.getOutputStream().write(new byte[] {(byte) 0x81, 1, 'a', (byte) 0x89, 1, 7});
                assertThat(nextPong(client)).containsExactly(7);

                Future<?> sent = threads.submit(() -> {
                    OutputStream out = client.getOutputStream();
                    for (int i = 0; i < 300; i++) {
                        byte[] text = (i + padding).getBytes(UTF_8);
                        out.write(new byte[] {(byte) 0x81, 126, (byte) (text.length >> 8), (byte) text.length});
                        out.write(text);
                    }
                    out.write(new byte[] {(byte) 0x89, 1, 8});
                    return null;
                });
                assertThat(nextPong(client))
                        .as("The ping is beyond what is read ahead")
                        .isEmpty();

                assertThat(events.next().text()).isEqualTo("a");
                for (int i = 0; i < 300; i++) {
                    assertThat(events.next().text()).isEqualTo(i + padding);
                }
                sent.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    /** The payload of the client's next frame, which must be a pong. */
    private static byte[] nextPong(Socket client) throws IOException {
        client.setSoTimeout(60_000);
        byte[] head = client.getInputStream().readNBytes(6);
        assertThat(head[0]).isEqualTo((byte) 0x8A);
        byte[] payload = client.getInputStream().readNBytes(head[1] & 0x7F);
        for (int i = 0; i < payload.length; i++) {
            payload[i] ^= head[2 + i % 4];
        }
        return payload;
    }

    @Test
    void aRedirectIsNamedAndNotFollowed() throws Exception {
        try (WebServer server = new WebServer(exchange -> {
            exchange.getResponseHeaders().set("Location", "/elsewhere?key=1");
            WebServer.answer(exchange, 302);
        })) {
            assertThatThrownBy(() -> new Feed(server.url(), Given.SECRET).test(Given.SECRETS))
                    .hasMessageContaining("it redirects to /elsewhere with HTTP status 302");
        }
    }

    @Test
    void nestedFieldsAreProposed() throws Exception {
        try (WebServer server = new WebServer(exchange -> {
            WebServer.stream(
                    exchange, "data: {\"user\": {\"id\": 1}, \"x\": 0.5}\n\ndata: {\"user\": {\"id\": 2}}\n\n");
            exchange.close();
        })) {
            assertThat(new Feed(server.url(), "").findColumns(Given.SECRETS))
                    .containsExactly(
                            new FoundColumn("user", Type.of("record<id: long>"), false),
                            new FoundColumn("x", Type.DOUBLE, true));
        }
    }

    /** The server's half of RFC 6455's handshake. */
    private Socket accept(ServerSocket server) throws Exception {
        Socket client = server.accept();
        List<String> head = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList();
        requests.add(head.get(0));
        String key = head.stream()
                .filter(line -> line.startsWith("Sec-WebSocket-Key"))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".*: ", "");
        byte[] digest = MessageDigest.getInstance("SHA-1")
                .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(UTF_8));
        client.getOutputStream()
                .write(
                        ("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
                                        + Base64.getEncoder().encodeToString(digest) + "\r\n\r\n")
                                .getBytes(UTF_8));
        return client;
    }

    /** In frames of up to 100 bytes, after a ping. */
    private static void send(Socket client, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        OutputStream out = client.getOutputStream();
        out.write(new byte[] {(byte) 0x89, 0});
        for (int at = 0; at < bytes.length; at += 100) {
            int length = Math.min(100, bytes.length - at);
            out.write((at + length == bytes.length ? 0x80 : 0) | (at == 0 ? 1 : 0));
            out.write(length);
            out.write(bytes, at, length);
        }
    }
}
