package dev.isobar.components.webhook;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A URL to post to. It follows no redirects, which would leak the token. */
public record Webhook(String url, String token) implements Service {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    /** Sends OPTIONS, because a POST would trigger the webhook. */
    @Override
    public String test(Secrets secrets) throws IOException {
        int status = send(client(), request(secrets, "OPTIONS", new byte[0]).build());
        if (status == 401 || status == 403) {
            throw new IOException(answered(status) + ". Check the token");
        }
        return "The server answers OPTIONS with HTTP status " + status + ". Nothing was posted.";
    }

    String answered(int status) {
        return "The webhook " + url + " answers with HTTP status " + status;
    }

    static HttpClient client() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    int send(HttpClient client, HttpRequest request) throws IOException {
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

    HttpRequest.Builder request(Secrets secrets, String method, byte[] body) throws IOException {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(secrets.reveal(url)))
                    .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
            return token.isEmpty() ? request : request.header("Authorization", "Bearer " + secrets.reveal(token));
        } catch (IllegalArgumentException e) {
            // Drop the cause: its message quotes the URL or token in a form that cannot be concealed.
            throw new IOException(
                    url + " is not an http or https URL, or the token has a character that a header cannot hold");
        }
    }
}
