package dev.isobar.components.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;

/** Posts each row as one message. */
public record WebhookSink(Webhook webhook, Format format) implements Sink {
    /** Bad Request, Conflict, Content Too Large and Unprocessable Content. */
    private static final Set<Integer> REFUSALS = Set.of(400, 409, 413, 422);

    /** Ambiguous: a server sends this both when it is broken and when it fails on one row. */
    private static final int INTERNAL_SERVER_ERROR = 500;

    /** One row at a time, so that a retry never resends a row that was accepted. */
    @Override
    public int maxBatch() {
        return 1;
    }

    @Override
    public Writer open(Task task) throws IOException {
        HttpClient client = Webhook.client();
        Format.Encoder encoder = format.encoder(task.secrets());
        return new Writer() {
            @Override
            public List<Refusal> write(List<Row> rows) throws IOException {
                return post(rows, row -> Optional.empty());
            }

            @Override
            public List<Refusal> write(List<Row> rows, IntFunction<String> idempotencyKey) throws IOException {
                return post(rows, row -> Optional.of(idempotencyKey.apply(row)));
            }

            private List<Refusal> post(List<Row> rows, IntFunction<Optional<String>> keys) throws IOException {
                List<Refusal> refusals = new ArrayList<>();
                for (int i = 0; i < rows.size(); i++) {
                    try {
                        HttpRequest.Builder request = webhook.request(
                                        task.secrets(), "POST", encoder.encode(rows.get(i)))
                                .header("Content-Type", format.mediaType());
                        keys.apply(i).ifPresent(key -> request.header("Idempotency-Key", headerValue(key)));
                        check(webhook.send(client, request.build()));
                    } catch (BadValueException e) {
                        refusals.add(new Refusal(i, BadValueException.reason(e)));
                    }
                }
                return refusals;
            }
        };
    }

    private void check(int status) throws BadValueException, IOException {
        if (REFUSALS.contains(status)) {
            throw new BadValueException("the webhook refuses it with HTTP status " + status);
        } else if (status == INTERNAL_SERVER_ERROR) {
            throw new UnclearFailure(webhook.answered(status));
        } else if (status / 100 != 2) {
            throw new IOException(webhook.answered(status));
        }
    }

    /** A key may be long, or hold a file's name or a user's text. Every service that reads the header takes a UUID. */
    private static String headerValue(String key) {
        return UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
    }
}
