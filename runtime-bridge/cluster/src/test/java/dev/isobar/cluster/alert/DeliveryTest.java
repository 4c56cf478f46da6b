package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.replay.ReplayServer;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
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
                    RuleScope.parse("prod", ODD),
                    AlertMetric.LATENCY,
                    Optional.empty(),
                    50,
                    Duration.ZERO,
                    true,
                    Optional.of("on-call")),
            new Incident("r", RuleScope.parse("prod", ODD), Incident.Kind.BREACH),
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

    @ParameterizedTest
    @ValueSource(strings = {"1", "0.9", "date"})
    void noRetryComesBeforeTheTimeThatTheServerAsksFor(String header) throws Exception {
        List<Instant> calls = new CopyOnWriteArrayList<>();
        server.handle(HOOK, exchange -> {
            calls.add(Instant.now());
            String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                    calls.get(0).plusSeconds(2).atZone(ZoneOffset.UTC));
            exchange.getResponseHeaders().set("Retry-After", header.equals("date") ? date : header);
            ReplayServer.reply(exchange, calls.size() == 1 ? 429 : 200, "");
        });

        webhooks.deliver("on-call", NOTICE);

        assertThat(calls).hasSize(2);
        assertThat(calls.get(1)).isAfter(calls.get(0).plusMillis(890));
    }

    @Test
    void aPauseOfDaysIsReportedAndNotWaitedFor() {
        server.handle(HOOK, exchange -> {
            exchange.getResponseHeaders().set("Retry-After", "200000");
            ReplayServer.reply(exchange, 429, "");
        });

        assertThatThrownBy(() -> webhooks.deliver("on-call", NOTICE)).hasMessageContaining("a pause of 200000 s");
        assertThat(server.takeRequests()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/workflows/0a1b/triggers/manual/paths/invoke?api-version=2016-06-01&sig=x",
                "/powerautomate/automations/direct/workflows/0a1b/triggers/manual/paths/invoke?api-version=1&sig=x"
            })
    void teamsGetsAnAdaptiveCard(String path) throws Exception {
        JsonNode body = posted(path, NOTICE).get(0);

        assertThat(body.get("type").asText()).isEqualTo("message");
        assertThat(body.at("/attachments/0/contentType").asText()).isEqualTo("application/vnd.microsoft.card.adaptive");
        assertThat(body.at("/attachments/0/content/type").asText()).isEqualTo("AdaptiveCard");
        assertThat(body.at("/attachments/0/content/body").findValuesAsText("text"))
                .containsExactly(NOTICE.title(), NOTICE.body());
    }

    @Test
    void googleChatGetsOnlyATextThatMentionsNobody() throws Exception {
        JsonNode body = posted(
                        "/v1/spaces/AAAA/messages?key=k&token=t", withEvidence("<users/all>", Notice.State.FIRING))
                .get(0);

        assertThat(body.fieldNames()).toIterable().containsExactly("text");
        assertThat(body.get("text").asText()).contains("Alert: ", "users/all").doesNotContain("<");
    }

    @Test
    void discordGetsAContentWithinItsLimitThatMentionsNobody() throws Exception {
        JsonNode body = posted(
                        "/api/webhooks/123456789012345678/to-ken_",
                        withEvidence("@everyone [a](b) " + "😀".repeat(2_000), Notice.State.FIRING))
                .get(0);

        assertThat(body.get("content").asText())
                .contains("Alert: ", "\\[a\\](b)")
                .endsWith("😀…")
                .hasSizeLessThanOrEqualTo(2_000);
        assertThat(body.get("allowed_mentions")).hasToString("{\"parse\":[]}");
    }

    @Test
    void pagerDutyGetsATriggerAndItsResolveAndATestLeavesNothingOpen() throws Exception {
        String path = "/v2/enqueue?routing_key=0123abc";
        JsonNode trigger = posted(path, withEvidence("x".repeat(2_000), Notice.State.FIRING))
                .get(0);
        JsonNode resolve =
                posted(path, withEvidence("fine", Notice.State.RECOVERED)).get(0);
        List<JsonNode> test = posted(path, Notice.test(NOTICE.rule(), Instant.EPOCH));

        assertThat(Stream.of(trigger, resolve, test.get(0), test.get(1)))
                .allSatisfy(
                        event -> assertThat(event.get("routing_key").asText()).isEqualTo("0123abc"))
                .extracting(event -> event.get("event_action").asText())
                .containsExactly("trigger", "resolve", "trigger", "resolve");
        assertThat(trigger.at("/payload/summary").asText())
                .startsWith("Alert: ")
                .hasSize(1_024);
        assertThat(trigger.at("/payload/severity").asText()).isEqualTo("error");
        assertThat(trigger.at("/payload/source").asText()).endsWith("on prod");
        assertThat(resolve.get("dedup_key").asText())
                .isEqualTo(trigger.get("dedup_key").asText());
        assertThat(test.get(1).get("dedup_key").asText())
                .isEqualTo(test.get(0).get("dedup_key").asText())
                .isNotEqualTo(trigger.get("dedup_key").asText());
    }

    private static Notice withEvidence(String evidence, Notice.State state) {
        return new Notice(
                NOTICE.rule(), NOTICE.incident(), state, NOTICE.at(), evidence, NOTICE.component(), NOTICE.value());
    }

    private List<JsonNode> posted(String path, Notice notice) throws Exception {
        server.handle("/", exchange -> ReplayServer.reply(exchange, 202, ""));
        webhooks.save("on-call", Webhooks.address(server.address() + path));
        webhooks.deliver("on-call", notice);
        List<JsonNode> bodies = new ArrayList<>();
        for (ReplayServer.Request request : server.takeRequests()) {
            assertThat(request.path()).isEqualTo(path.replaceFirst("\\?routing_key.*", ""));
            bodies.add(new ObjectMapper().readTree(request.body()));
        }
        return bodies;
    }

    @Test
    void aWebhookThatNeverAnswersIsReportedAndTheDesktopIsStillTold() throws Exception {
        server.handle(HOOK, exchange -> {});
        BlockingQueue<String> told = new LinkedBlockingQueue<>();
        try (NoticeSender sender = new NoticeSender(
                (title, body) -> told.add(body),
                new Webhooks(keychain, Map.of(), Duration.ofSeconds(1), List.of()),
                (notice, why) -> told.add(why))) {
            sender.send(NOTICE, () -> told.add("settled"));

            assertThat(List.of(told.take(), told.take()))
                    .containsExactlyInAnyOrder(NOTICE.body(), "The webhook on-call did not answer within 1 s.");
        }
    }

    @Test
    void afterALongOutageAWebhookGetsEachIncidentsLastNotice() throws Exception {
        AtomicInteger status = new AtomicInteger(503);
        BlockingQueue<String> told = new LinkedBlockingQueue<>();
        server.handle(HOOK, exchange -> ReplayServer.reply(exchange, status.get(), ""));
        try (NoticeSender sender = new NoticeSender(
                (title, body) -> {}, webhooks, (notice, why) -> told.add(why), Duration.ofMillis(20))) {
            sender.send(NOTICE, () -> told.add("alert"));
            sender.send(withEvidence("fine", Notice.State.RECOVERED), () -> told.add("recovery"));
            assertThat(List.of(told.take(), told.take())).containsOnly("The webhook on-call answered with status 503.");

            status.set(204);

            assertThat(told.take()).isEqualTo("recovery");
        }
        assertThat(told).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s3cret",
                "file:///s3cret",
                "http://a b/s3cret",
                "https://me:s3cret@example.com/",
                "http://example.com:99999/s3cret",
                "https://events.pagerduty.com/v2/enqueue?key=s3cret"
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
