package dev.isobar.components.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Secrets;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.HttpURLConnection;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** How to reach a registry that has Confluent's REST API. */
public final class SchemaRegistry implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_ANSWER_BYTES = 10_000_000;
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

    record Response(int status, String body) {}

    private final String url;
    private String user = "";
    private String password = "";
    private @Nullable InputFile authority;

    public SchemaRegistry(String url) {
        this.url = url.replaceAll("/+$", "");
    }

    /** By HTTP's basic authentication. */
    public SchemaRegistry login(String userName, String secret) {
        user = userName;
        password = secret;
        return this;
    }

    /** Trusts the certificates in this PEM file, in place of Java's. */
    public SchemaRegistry trusting(InputFile certificates) {
        authority = certificates;
        return this;
    }

    /** Posts {@code json}, or gets the path if that is null. A redirect is not followed, since it would take the login along. */
    Response send(String path, byte @Nullable [] json, Secrets secrets) throws IOException {
        try {
            HttpURLConnection http = connect(path, secrets);
            if (json != null) {
                http.setDoOutput(true);
                http.setRequestProperty("Content-Type", MEDIA_TYPE);
                try (OutputStream out = http.getOutputStream()) {
                    out.write(json);
                }
            }
            int status = http.getResponseCode();
            try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                byte[] body = in == null ? new byte[0] : in.readNBytes(MAX_ANSWER_BYTES + 1);
                if (body.length > MAX_ANSWER_BYTES) {
                    throw new IOException("its answer has more than 10 MB");
                }
                return new Response(status, new String(body, UTF_8));
            }
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw Service.failure(this + " cannot be reached", e);
        }
    }

    private HttpURLConnection connect(String path, Secrets secrets) throws IOException, GeneralSecurityException {
        if (!(URI.create(secrets.reveal(url) + path).toURL().openConnection() instanceof HttpURLConnection http)) {
            throw new IOException("its URL must start with http or https");
        }
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setInstanceFollowRedirects(false);
        http.setRequestProperty("Accept", MEDIA_TYPE + ", application/json");
        if (!user.isEmpty()) {
            byte[] login = (user + ":" + secrets.reveal(password)).getBytes(UTF_8);
            http.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        if (authority != null && http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(socketsTrusting(authority));
        }
        return http;
    }

    private static SSLSocketFactory socketsTrusting(InputFile certificates)
            throws IOException, GeneralSecurityException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        try (InputStream pem = certificates.open()) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                trusted.setCertificateEntry("authority " + trusted.size(), certificate);
            }
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        return tls.getSocketFactory();
    }

    @Override
    public String toString() {
        return "The schema registry at " + url;
    }
}
