package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.replay.ReplayServer;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class DeliveryTest {
    private static final String HOOK = "/hook/s3cret";
    private static final String ODD = "a \"b\" \\ <!channel> 'größe'\n";
    private static final List<Duration> TWO_RETRIES = List.of(Duration.ZERO, Duration.ZERO);
    private static final Notice NOTICE = new Notice(
            new Rule(
                    "r",
                    new HistoryKey("prod", ODD),
                    AlertMetric.LATENCY,
                    Optional.empty(),
                    50,
                    Duration.ZERO,
                    true,
                    Optional.of("on-call")),
            Notice.State.FIRING,
            Instant.EPOCH,
            "70 ms in count",
            Optional.of("count"),
            OptionalDouble.of(70));

    private final MemoryKeychain keychain = new MemoryKeychain();
    private final Webhooks webhooks = new Webhooks(keychain, Map.of(), Duration.ofSeconds(60), TWO_RETRIES);
    private ReplayServer server;

    @BeforeEach
    void start() throws Exception {
        server = ReplayServer.start();
        webhooks.save("on-call", URI.create(server.address() + HOOK));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aNoticeArrivesAsJsonAfterAPassingFailure() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        server.handle(HOOK, exchange -> ReplayServer.reply(exchange, calls.incrementAndGet() == 1 ? 503 : 204, ""));

        new Webhooks(
                        new MemoryKeychain(),
                        Map.of("ISOBAR_WEBHOOK_ON_CALL", server.address() + HOOK),
                        Duration.ofSeconds(60),
                        TWO_RETRIES)
                .deliver("on-call", NOTICE);

        List<ReplayServer.Request> requests = server.takeRequests();
        assertThat(requests).extracting(ReplayServer.Request::method).containsExactly("POST", "POST");
        JsonNode json = new ObjectMapper().readTree(requests.get(1).body());
        assertThat(json.get("topology").asText()).isEqualTo(ODD);
        assertThat(json.get("state").asText()).isEqualTo("firing");
        assertThat(json.get("value").asDouble()).isEqualTo(70);
        assertThat(json.get("text").asText()).contains("&lt;!channel&gt;", "Latency above 50 ms. Now: 70 ms in count.");
    }

    @ParameterizedTest
    @CsvSource({"500, 3", "429, 3", "404, 1", "307, 1"})
    void triesAreFewAndTheFailureDoesNotQuoteTheAddress(int status, int tries) {
        server.handle(HOOK, exchange -> {
            exchange.getResponseHeaders().set("Location", server.address() + "/elsewhere");
            ReplayServer.reply(exchange, status, "no " + HOOK);
        });

        assertThatThrownBy(() -> webhooks.deliver("on-call", NOTICE))
                .hasMessage("The webhook on-call answered with status %d.", status)
                .hasNoCause();
        assertThat(server.takeRequests()).hasSize(tries);
    }

    @Test
    void aWebhookThatNeverAnswersIsReportedAndTheDesktopIsStillTold() throws Exception {
        server.handle(HOOK, exchange -> {});
        BlockingQueue<String> told = new LinkedBlockingQueue<>();
        try (NoticeSender sender = new NoticeSender(
                (title, body) -> told.add(body),
                new Webhooks(keychain, Map.of(), Duration.ofSeconds(1), List.of()),
                (notice, why) -> told.add(why))) {
            sender.accept(NOTICE);

            assertThat(List.of(told.take(), told.take()))
                    .containsExactlyInAnyOrder(NOTICE.body(), "The webhook on-call did not answer within 1 s.");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s3cret",
                "file:///s3cret",
                "http://a b/s3cret",
                "https://me:s3cret@example.com/",
                "http://example.com:99999/s3cret"
            })
    void aBadAddressIsRefusedWithoutBeingQuoted(String text) {
        assertThatThrownBy(() -> Webhooks.address(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("s3cret")
                .hasNoCause();
    }

    @Test
    void aNotificationsTextIsNeverPartOfAScript() {
        assertThat(new SystemDesktop("Mac OS X").command("Alert", ODD).command())
                .endsWith("end run", "Alert", ODD);
        ProcessBuilder windows = new SystemDesktop("Windows 11").command("Alert", ODD);
        assertThat(windows.command()).noneMatch(part -> part.contains("channel"));
        assertThat(windows.environment()).containsEntry("ISOBAR_BODY", ODD);
        assertThat(new SystemDesktop("Linux").command("it's", "<b>").command())
                .containsSequence("'it\\U00000027s'", "'&lt;b&gt;'");
    }
}
