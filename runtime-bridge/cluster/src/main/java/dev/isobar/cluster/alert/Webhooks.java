package dev.isobar.cluster.alert;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.Keychain;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Posts notices to named webhooks. Whoever has such an address can post to it, so it is kept in the keychain or the
 * environment, and is in no file and no message.
 */
public final class Webhooks {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final List<Duration> PAUSES =
            Stream.of(2, 10, 30, 60, 120, 300).map(Duration::ofSeconds).toList();
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private final Keychain keychain;
    private final Map<String, String> environment;
    private final Duration timeout;
    private final List<Duration> pauses;

    /** {@code retryAfter} is how long the server asks to be left alone. */
    private record Refusal(String reason, boolean retryable, Duration retryAfter) {
        Refusal(String reason, boolean retryable) {
            this(reason, retryable, Duration.ZERO);
        }
    }

    public Webhooks(Keychain keychain, Map<String, String> environment) {
        this(keychain, environment, TIMEOUT, PAUSES);
    }

    Webhooks(Keychain keychain, Map<String, String> environment, Duration timeout, List<Duration> pauses) {
        this.keychain = keychain;
        this.environment = environment;
        this.timeout = timeout;
        this.pauses = pauses;
    }

    /** Throws {@link IllegalArgumentException} with a sentence that does not repeat the text. */
    public static URI address(String text) {
        try {
            URI address = new URI(text.strip());
            if (address.getHost() != null
                    && address.getUserInfo() == null
                    && address.getPort() <= 0xFFFF
                    && List.of("http", "https").contains(String.valueOf(address.getScheme()))) {
                WebhookFormat.of(address).check(address);
                return address;
            }
        } catch (URISyntaxException ignored) {
            // Its message quotes the address.
        }
        throw new IllegalArgumentException(
                "The webhook's address must be like https://hooks.example.com/path, with no user or password before the host.");
    }

    /** An address pasted in place of a name would be written to the rules' file. */
    static void checkName(String name) {
        if (!name.matches("[a-z][a-z0-9-]{0,39}")) {
            throw new IllegalArgumentException(
                    "A webhook's name is up to 40 small letters, digits and hyphens, such as ops-chat.");
        }
    }

    public void save(String name, URI address) throws ClusterException {
        try {
            keychain.put(account(name), address.toString());
        } catch (IOException e) {
            throw new ClusterException(
                    "There is no keychain to keep the address in. Start Isobar with it in the environment variable %s, and leave the address empty here."
                            .formatted(variable(name)),
                    e);
        }
    }

    public void forget(String name) {
        keychain.remove(account(name));
    }

    public URI find(String name) throws ClusterException {
        String text = Optional.ofNullable(environment.get(variable(name)))
                .or(() -> keychain.get(account(name)))
                .orElseThrow(
                        () -> new ClusterException("The webhook %s has no address. Give one in its rule, or set %s."
                                .formatted(name, variable(name))));
        try {
            return address(text);
        } catch (IllegalArgumentException e) {
            throw new ClusterException(variable(name) + ": " + e.getMessage(), e);
        }
    }

    /** Tries a few times, if the failure is transient. */
    public void deliver(String name, Notice notice) throws ClusterException, InterruptedException {
        post(name, find(name), notice, pauses);
    }

    public void deliverOnce(String name, URI address, Notice notice) throws ClusterException, InterruptedException {
        post(name, address, notice, List.of());
    }

    private void post(String name, URI address, Notice notice, List<Duration> waits)
            throws ClusterException, InterruptedException {
        // It follows no redirect, which would take the notice to a host that the user did not name.
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(timeout)
                .build();
        WebhookFormat format = WebhookFormat.of(address);
        for (String body : format.bodies(address, notice)) {
            HttpRequest request = HttpRequest.newBuilder(format.target(address))
                    .timeout(timeout)
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            send(name, client, request, waits);
        }
    }

    private void send(String name, HttpClient client, HttpRequest request, List<Duration> waits)
            throws ClusterException, InterruptedException {
        Optional<Refusal> refusal = attempt(client, request);
        for (Duration wait : waits) {
            if (refusal.filter(Refusal::retryable).isPresent()) {
                Thread.sleep(
                        Math.max(wait.toMillis(), refusal.get().retryAfter().toMillis()));
                refusal = attempt(client, request);
            }
        }
        if (refusal.isPresent()) {
            throw new ClusterException(
                    "The webhook %s %s.".formatted(name, refusal.get().reason()));
        }
    }

    /** The answer's body is not read: it has no time-out, and may quote the address, as may an exception's message. */
    private Optional<Refusal> attempt(HttpClient client, HttpRequest request) throws InterruptedException {
        try {
            HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            int status = response.statusCode();
            if (status / 100 == 2) {
                return Optional.empty();
            }
            Duration retryAfter = response.headers()
                    .firstValue("Retry-After")
                    .map(Webhooks::retryAfter)
                    .orElse(Duration.ZERO);
            return Optional.of(new Refusal(
                    "answered with status " + status
                            + (retryAfter.toSeconds() > 0
                                    ? ", and asks for a pause of %d s".formatted(retryAfter.toSeconds())
                                    : ""),
                    (status >= 500 || status == 408 || status == 429) && retryAfter.compareTo(LONGEST_RETRY_AFTER) <= 0,
                    retryAfter));
        } catch (HttpTimeoutException e) {
            return Optional.of(new Refusal("did not answer within " + timeout.toSeconds() + " s", true));
        } catch (SSLException e) {
            return Optional.of(new Refusal("could not be trusted: the TLS handshake failed", false));
        } catch (IOException e) {
            return Optional.of(new Refusal("could not be reached", true));
        }
    }

    /** The header has seconds, which some services give with a fraction, or a date. */
    private static Duration retryAfter(String header) {
        if (header.matches("\\d{1,12}(\\.\\d+)?")) {
            return Duration.ofMillis((long) Math.ceil(Double.parseDouble(header) * 1000));
        }
        try {
            return Duration.between(Instant.now(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeParseException garbled) {
            return Duration.ZERO;
        }
    }

    private static String variable(String name) {
        return "ISOBAR_WEBHOOK_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private static String account(String name) {
        return "webhook/" + name;
    }
}
