package dev.isobar.components.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.components.format.Message;
import dev.isobar.components.service.MessageDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;

/** Finds the host that streams for a Mastodon server. The server names it, and has the token already. */
final class MastodonStreaming {
    private static final String PATH = "/api/v1/streaming";

    private MastodonStreaming() {}

    /** The same stream on the other host. Empty if there is none, or if it would drop TLS. */
    static Optional<URI> elsewhere(URI stream) {
        if (!String.valueOf(stream.getPath()).startsWith(PATH)) {
            return Optional.empty();
        }
        try {
            URI host = new URI(
                    describe(stream).text("configuration.urls.streaming").orElse(""));
            if (host.getHost() == null
                    || host.getRawAuthority().equals(stream.getRawAuthority())
                    || (isEncrypted(stream) && !isEncrypted(host))) {
                return Optional.empty();
            }
            String scheme = (scheme(stream).startsWith("ws") ? "ws" : "http") + (isEncrypted(host) ? "s" : "");
            String query = stream.getRawQuery() == null ? "" : "?" + stream.getRawQuery();
            return Optional.of(new URI(scheme + "://" + host.getRawAuthority() + stream.getRawPath() + query));
        } catch (IOException | BadValueException | URISyntaxException notSaid) {
            return Optional.empty();
        }
    }

    private static Message describe(URI stream) throws IOException, BadValueException, URISyntaxException {
        URI instance =
                new URI((isEncrypted(stream) ? "https://" : "http://") + stream.getRawAuthority() + "/api/v2/instance");
        HttpURLConnection connection = (HttpURLConnection) instance.toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) Feed.CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) Feed.CONNECT_TIMEOUT.toMillis());
        try (InputStream json = connection.getInputStream()) {
            return Message.ofJson(new String(json.readNBytes(MessageDecoder.MAX_BYTES), UTF_8));
        } finally {
            connection.disconnect();
        }
    }

    private static boolean isEncrypted(URI address) {
        return scheme(address).matches("https|wss");
    }

    private static String scheme(URI address) {
        return String.valueOf(address.getScheme()).toLowerCase(Locale.ROOT);
    }
}
