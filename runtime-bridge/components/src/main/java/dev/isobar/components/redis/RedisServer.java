package dev.isobar.components.redis;

import dev.isobar.api.Secrets;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLParameters;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.JedisURIHelper;

/** A Redis server by a URL such as {@code redis://host:6379/0}, or {@code rediss:} for TLS. Both parts may hold secrets. */
public record RedisServer(String url, String password) implements Serializable {
    private static final int TIMEOUT_MILLIS = 10_000;

    public Jedis connect(Secrets secrets) throws IOException {
        URI uri = parse(secrets);
        // Jedis checks the certificate's name only when asked to.
        SSLParameters tls = new SSLParameters();
        tls.setEndpointIdentificationAlgorithm("HTTPS");
        List<String> login =
                List.of(Objects.requireNonNullElse(uri.getUserInfo(), "").split(":", 2));
        String secret = !password.isEmpty() ? secrets.reveal(password) : login.size() == 2 ? login.get(1) : null;
        try {
            return new Jedis(
                    new HostAndPort(uri.getHost(), uri.getPort() < 0 ? Protocol.DEFAULT_PORT : uri.getPort()),
                    DefaultJedisClientConfig.builder()
                            .user(login.get(0).isEmpty() ? null : login.get(0))
                            .password(secret)
                            .database(JedisURIHelper.getDBIndex(uri))
                            .ssl(JedisURIHelper.isRedisSSLScheme(uri))
                            .sslParameters(tls)
                            .serverDefaultProtocol()
                            .timeoutMillis(TIMEOUT_MILLIS)
                            .build());
        } catch (JedisException e) {
            throw failure(e);
        }
    }

    private URI parse(Secrets secrets) throws IOException {
        try {
            URI uri = new URI(secrets.reveal(url)).parseServerAuthority();
            if (uri.getHost() == null
                    || !String.valueOf(uri.getScheme()).matches("rediss?")
                    || !uri.getPath().matches("/?|/\\d{1,5}")) {
                throw new URISyntaxException(url, "Not of the form redis://host:6379/0");
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new IOException(url + " is not a Redis URL: " + e.getReason());
        }
    }

    public IOException failure(JedisException cause) {
        return Service.failure("Redis at " + url, cause);
    }

    /** Like {@link #failure(JedisException)}, and if permission was denied, adds the permissions that the user {@code needs}. */
    public IOException failure(JedisException cause, String needs) {
        String answer = String.valueOf(cause.getMessage());
        return answer.contains("NOPERM") || answer.contains("The user executing the script")
                ? new IOException(failure(cause).getMessage() + ". The user needs " + needs, cause)
                : failure(cause);
    }

    public static void disconnect(Jedis connection) {
        try {
            connection.close();
        } catch (JedisException broken) {
            // Jedis could not flush what a failed call had buffered, but has closed the socket anyway.
        }
    }
}
