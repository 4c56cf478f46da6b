package dev.isobar.components.webhook;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Sink;
import dev.isobar.components.format.CsvFormat;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookTest {
    private static final JsonFormat STATUS = JsonFormat.of(Field.of("status", "long"));

    private final List<String> types = new CopyOnWriteArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> keys = new CopyOnWriteArrayList<>();

    /** Answers with the status that the row holds. */
    @AutoClose
    private final WebServer server = new WebServer(exchange -> {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        requests.add(exchange.getRequestMethod() + " "
                + exchange.getRequestHeaders().getFirst("Authorization") + " " + body);
        types.add(exchange.getRequestHeaders().getFirst("Content-Type"));
        keys.addAll(exchange.getRequestHeaders().getOrDefault("Idempotency-Key", List.of()));
        exchange.getResponseHeaders().set("Location", "/elsewhere");
        WebServer.answer(exchange, body.isEmpty() ? 204 : Integer.parseInt(body.replaceAll("\\D", "")));
    });

    private final WebhookSink webhook = new WebhookSink(new Webhook(server.url(), Given.SECRET), STATUS);

    WebhookTest() throws IOException {}

    @Test
    void eachRowIsPostedWithTheTokenAndABadOneIsRefused() throws IOException {
        assertThat(write(webhook, row("status", 400L), row("status", 201L)))
                .containsExactly(new Sink.Refusal(0, "the webhook refuses it with HTTP status 400"));
        assertThat(requests).hasSize(2).endsWith("POST Bearer " + Given.PASSWORD + " {\"status\":201}");
        assertThat(types).containsOnly("application/json");
    }

    @Test
    void aRowIsPostedInItsFormatOrRefusedIfThatCannotHoldIt() throws IOException {
        Sink csv = new WebhookSink(
                webhook.webhook(), CsvFormat.of(';', Field.of("status", "long"), Field.of("note", "string")));

        assertThat(write(csv, row("status note", 200L, "cut \ud83d"), row("status note", 200L, "a;b")))
                .extracting(Sink.Refusal::row)
                .containsExactly(0);

        assertThat(requests).singleElement().asString().endsWith(" 200;\"a;b\"");
        assertThat(types).singleElement().asString().startsWith("text/csv");
    }

    @Test
    void aRowAndItsRepeatsShareAKeyThatAHeaderCanHold() throws IOException {
        try (Sink.Writer writer = webhook.open(Given.TASK)) {
            writer.write(List.of(row("status", 200L), row("status", 200L)), row -> "größe\n.csv:" + row);
            writer.write(List.of(row("status", 200L)), row -> "größe\n.csv:1");
        }
        assertThat(keys).hasSize(3).allMatch(key -> key.matches("[-0-9a-f]{36}"));
        assertThat(keys.get(1)).isNotEqualTo(keys.get(0)).isEqualTo(keys.get(2));
    }

    @ParameterizedTest
    @ValueSource(longs = {307, 401, 404, 429, 503})
    void aFailureThatIsNotTheRowsKeepsTheRow(long status) {
        assertThatThrownBy(() -> write(webhook, row("status", status)))
                .isExactlyInstanceOf(IOException.class)
                .hasMessageEndingWith("HTTP status " + status);
        assertThat(requests).hasSize(1);
    }

    @Test
    void aStatusOf500MayBeTheRowsFault() {
        assertThatThrownBy(() -> write(webhook, row("status", 500L)))
                .isInstanceOf(Sink.UnclearFailure.class)
                .satisfies(failure -> assertThat(Given.SECRETS.conceal(failure)).hasMessageStartingWith("The webhook"));
    }

    @Test
    void aTestPostsNothing() throws IOException {
        assertThat(webhook.webhook().test(Given.SECRETS)).contains("204");
        assertThat(requests).singleElement().asString().startsWith("OPTIONS");
    }

    @Test
    void aSecretThatSpoilsTheUrlIsNotShown() {
        assertThatThrownBy(() -> write(
                        new WebhookSink(new Webhook(server.url() + Given.SECRET, ""), STATUS), row("status", 200L)))
                .hasMessageContaining("is not an http or https URL")
                .hasMessageNotContaining("pl4nted")
                .hasNoCause();
    }
}
