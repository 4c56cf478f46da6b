package dev.isobar.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.exceptions.MqttSessionExpiredException;
import com.hivemq.client.mqtt.lifecycle.MqttClientDisconnectedListener;
import com.hivemq.client.mqtt.mqtt5.Mqtt5ClientBuilder;
import com.hivemq.client.mqtt.mqtt5.Mqtt5RxClient;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5DisconnectException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5SubAckException;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5Connect;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAck;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5Disconnect;
import dev.isobar.api.Configuration;
import dev.isobar.api.Secrets;
import dev.isobar.api.ServiceCheck;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A broker's address and login, which may hold references to secrets. */
public record MqttBroker(String url, String user, String password) implements ServiceCheck, Serializable {
    static final int TIMEOUT_SECONDS = 30;

    private static final Pattern URL = Pattern.compile("mqtt(s?)://(?:\\[([^]]+)]|([^/?#@:\\s]+))(?::(\\d{1,5}))?/?");

    /** The longest that every broker must accept. */
    private static final int CLIENT_ID_CHARS = 23;

    public MqttBroker(Configuration card) {
        this(card.text("url"), card.text("user"), card.text("password"));
    }

    static String clientId(UUID unique) {
        return ("isobar" + unique.toString().replace("-", "")).substring(0, CLIENT_ID_CHARS);
    }

    @Override
    public String test(Secrets secrets) throws IOException, InterruptedException {
        Mqtt5RxClient client = client(clientId(UUID.randomUUID()), secrets);
        connect(client, Mqtt5Connect.builder().build());
        disconnect(client, Mqtt5Disconnect.builder().build());
        return "Connected to " + url + " with MQTT 5" + (user.isEmpty() ? "." : ", as " + user + ".");
    }

    /** A client for one connection. It does not reconnect by itself. */
    Mqtt5RxClient client(String id, Secrets secrets) throws IOException {
        return client(id, secrets, ended -> {});
    }

    Mqtt5RxClient client(String id, Secrets secrets, MqttClientDisconnectedListener onEnd) throws IOException {
        Matcher address = URL.matcher(secrets.reveal(url));
        if (!address.matches()) {
            throw new IOException(url + " is not of the form mqtt://host:port or mqtts://host:port");
        }
        boolean tls = !address.group(1).isEmpty();
        try {
            Mqtt5ClientBuilder client = MqttClient.builder()
                    .useMqttVersion5()
                    .identifier(id)
                    .addDisconnectedListener(onEnd)
                    .serverHost(Objects.requireNonNullElse(address.group(2), address.group(3)))
                    .serverPort(address.group(4) == null ? (tls ? 8883 : 1883) : Integer.parseInt(address.group(4)))
                    // A thread of its own, which ends with the client and does not keep a JVM alive.
                    .executorConfig()
                    .nettyExecutor(work -> daemon(work, "mqtt-" + id).start())
                    .nettyThreads(1)
                    .applyExecutorConfig();
            if (tls) {
                client = client.sslWithDefaultConfig();
            }
            byte[] secret = secrets.reveal(password).getBytes(UTF_8);
            if (!user.isEmpty() && !password.isEmpty()) {
                client = client.simpleAuth().username(user).password(secret).applySimpleAuth();
            } else if (!user.isEmpty()) {
                client = client.simpleAuth().username(user).applySimpleAuth();
            } else if (!password.isEmpty()) {
                client = client.simpleAuth().password(secret).applySimpleAuth();
            }
            return client.buildRx();
        } catch (IllegalArgumentException e) {
            throw failure("Cannot connect", e);
        }
    }

    static Thread daemon(Runnable work, String name) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    Mqtt5ConnAck connect(Mqtt5RxClient client, Mqtt5Connect request) throws IOException, InterruptedException {
        // The client has limits of its own on the time to connect. One here could leave it connecting with no owner.
        try {
            return client.toAsync().connect(request).get();
        } catch (ExecutionException e) {
            throw failure("Cannot connect", Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** @param what starts the message of a failure */
    <T> T await(String what, Future<T> answer) throws IOException, InterruptedException {
        try {
            return answer.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw failure(what, Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Does nothing if the connection is gone already. */
    static void disconnect(Mqtt5RxClient client, Mqtt5Disconnect request) {
        client.disconnect(request)
                .timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .onErrorComplete()
                .blockingAwait();
    }

    IOException failure(String what, Throwable cause) {
        return new IOException(url + ": " + what + ": " + reason(cause), cause);
    }

    static String reason(Throwable failure) {
        if (failure instanceof Mqtt5ConnAckException refusal) {
            return "the broker answered " + refusal.getMqttMessage().getReasonCode();
        }
        if (failure instanceof Mqtt5SubAckException refusal) {
            return "the broker answered "
                    + refusal.getMqttMessage().getReasonCodes().get(0);
        }
        if (failure instanceof Mqtt5PubAckException refusal) {
            return "the broker answered " + refusal.getMqttMessage().getReasonCode();
        }
        if (failure instanceof Mqtt5DisconnectException farewell) {
            return "the connection was ended with " + farewell.getMqttMessage().getReasonCode();
        }
        if (failure instanceof MqttSessionExpiredException && failure.getCause() != null) {
            return reason(failure.getCause());
        }
        return failure instanceof TimeoutException
                ? "there was no answer in " + TIMEOUT_SECONDS + " s"
                : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
