package dev.isobar.components.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.lang.JoseException;

/** An OAuth server that gives a signed token to the client isobar, for {@link Given#PASSWORD} and the scope kafka. */
public final class TokenServer implements AutoCloseable {
    private static final String ISSUER = "isobar-tests";
    private static final String ALLOWED_URLS = "org.apache.kafka.sasl.oauthbearer.allowed.urls";

    private final RsaJsonWebKey key = RsaJwkGenerator.generateJwk(2048);
    private final WebServer server;

    public TokenServer() throws Exception {
        key.setKeyId("only");
        server = new WebServer(this::answer);
    }

    public String tokenUrl() {
        return server.url() + "token";
    }

    /** A broker whose secure port takes only this server's tokens. It leaves no URL allowed, as in a new worker. */
    public KafkaBroker broker() throws Exception {
        String listener = "listener.name.sasl_ssl.oauthbearer.";
        System.setProperty(ALLOWED_URLS, server.url() + "keys");
        try {
            return new KafkaBroker(Map.of(
                    "sasl.enabled.mechanisms",
                    "OAUTHBEARER",
                    "sasl.oauthbearer.jwks.endpoint.url",
                    server.url() + "keys",
                    "sasl.oauthbearer.expected.audience",
                    "kafka",
                    "sasl.oauthbearer.expected.issuer",
                    ISSUER,
                    listener + "sasl.jaas.config",
                    "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;",
                    listener + "sasl.server.callback.handler.class",
                    "org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler"));
        } finally {
            System.clearProperty(ALLOWED_URLS);
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        String login = "Basic " + Base64.getEncoder().encodeToString(("isobar:" + Given.PASSWORD).getBytes(UTF_8));
        String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        if (exchange.getRequestURI().getPath().equals("/keys")) {
            send(exchange, 200, new JsonWebKeySet(key).toJson());
        } else if (login.equals(exchange.getRequestHeaders().getFirst("Authorization"))
                && form.contains("grant_type=client_credentials")) {
            send(
                    exchange,
                    200,
                    "{\"access_token\":\"%s\"}".formatted(token(form.contains("scope=kafka") ? "kafka" : "others")));
        } else {
            send(exchange, 401, "{\"error\":\"invalid_client\"}");
        }
    }

    private String token(String audience) throws IOException {
        JwtClaims claims = new JwtClaims();
        claims.setIssuer(ISSUER);
        claims.setAudience(audience);
        claims.setSubject("isobar");
        claims.setIssuedAtToNow();
        claims.setExpirationTimeMinutesInTheFuture(60);
        JsonWebSignature token = new JsonWebSignature();
        token.setPayload(claims.toJson());
        token.setKey(key.getPrivateKey());
        token.setKeyIdHeaderValue(key.getKeyId());
        token.setAlgorithmHeaderValue(AlgorithmIdentifiers.RSA_USING_SHA256);
        try {
            return token.getCompactSerialization();
        } catch (JoseException e) {
            throw new IOException(e);
        }
    }

    private static void send(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(json.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
