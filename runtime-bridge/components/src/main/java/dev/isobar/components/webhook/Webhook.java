package dev.isobar.components.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;

/** Posts each row as a JSON object. It follows no redirects, which would leak the token. */
public record Webhook(String url, String token) implements Sink, Service {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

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
    public Writer open(Task task) {
        HttpClient client = client();
        return new Writer() {
            @Override
            public List<Refusal> write(List<Row> rows) throws IOException {
                return post(client, task.secrets(), rows, row -> Optional.empty());
            }

            @Override
            public List<Refusal> write(List<Row> rows, IntFunction<String> idempotencyKey) throws IOException {
                return post(client, task.secrets(), rows, row -> Optional.of(idempotencyKey.apply(row)));
            }
        };
    }

    private List<Refusal> post(HttpClient client, Secrets secrets, List<Row> rows, IntFunction<Optional<String>> keys)
            throws IOException {
        List<Refusal> refusals = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            HttpRequest.Builder request = request(secrets, "POST", JsonRows.text(rows.get(i)));
            keys.apply(i).ifPresent(key -> request.header("Idempotency-Key", headerValue(key)));
            int status = send(client, request.build());
            if (REFUSALS.contains(status)) {
                refusals.add(new Refusal(i, "the webhook refuses it with HTTP status " + status));
            } else if (status == INTERNAL_SERVER_ERROR) {
                throw new UnclearFailure(answered(status));
            } else if (status / 100 != 2) {
                throw new IOException(answered(status));
            }
        }
        return refusals;
    }

    /** A key may be long, or hold a file's name or a user's text. Every service that reads the header takes a UUID. */
    private static String headerValue(String key) {
        return UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
    }

    /** Sends OPTIONS, because a POST would trigger the webhook. */
    @Override
    public String test(Secrets secrets) throws IOException {
        int status = send(client(), request(secrets, "OPTIONS", "").build());
        if (status == 401 || status == 403) {
            throw new IOException(answered(status) + ". Check the token");
        }
        return "The server answers OPTIONS with HTTP status " + status + ". Nothing was posted.";
    }

    private String answered(int status) {
        return "The webhook " + url + " answers with HTTP status " + status;
    }

    private static HttpClient client() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    private int send(HttpClient client, HttpRequest request) throws IOException {
        CompletableFuture<HttpResponse<Void>> answer =
                client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            // A request's own time-out does not cover the answer's body.
            return answer.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS).statusCode();
        } catch (ExecutionException e) {
            throw Service.failure("Cannot reach the webhook " + url, requireNonNull(e.getCause()));
        } catch (TimeoutException e) {
            throw new IOException("The webhook " + url + " has not answered in " + TIMEOUT.toSeconds() + " s", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            answer.cancel(true);
        }
    }

    private HttpRequest.Builder request(Secrets secrets, String method, String body) throws IOException {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(secrets.reveal(url)))
                    .header("Content-Type", "application/json")
                    .method(method, HttpRequest.BodyPublishers.ofString(body));
            return token.isEmpty() ? request : request.header("Authorization", "Bearer " + secrets.reveal(token));
        } catch (IllegalArgumentException e) {
            // Drop the cause: its message quotes the URL or token in a form that cannot be concealed.
            throw new IOException(
                    url + " is not an http or https URL, or the token has a character that a header cannot hold");
        }
    }
}
