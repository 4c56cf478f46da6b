package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.security.sasl.Sasl;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.security.auth.ClientAuthUtils;
import org.apache.storm.security.auth.digest.DigestSaslTransportPlugin;
import org.apache.storm.security.auth.kerberos.KerberosSaslTransportPlugin;
import org.apache.storm.security.auth.sasl.SimpleSaslClientCallbackHandler;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.transport.TSaslClientTransport;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransport;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.layered.TFramedTransport;

/**
 * Speaks Storm's four stock transports itself. Storm's client would need the digest password in a file, does not check
 * that a certificate names the host, and cannot use SASL on Java 23 or later.
 */
final class SocketDialer implements Dialer {
    private static final int LONGEST_CONNECT_MILLIS = 5_000;
    private static final int MAX_FRAME_BYTES = 64 << 20;

    /** What Nimbus calls itself in a digest handshake, on whatever host it runs. */
    private static final String DIGEST_SERVER_NAME = "localhost";

    private final NimbusAccess.Transport transport;
    private final int timeoutMillis;

    SocketDialer(NimbusAccess access) {
        this.transport = access.transport();
        this.timeoutMillis = (int) access.timeout().toMillis();
    }

    @Override
    public Connection dial(NimbusAddress address) throws TException, IOException, ClusterException {
        Socket socket = new Socket();
        try {
            socket.connect(
                    new InetSocketAddress(address.host(), address.port()),
                    Math.min(timeoutMillis, LONGEST_CONNECT_MILLIS));
            socket.setSoTimeout(timeoutMillis);
            TTransport opened = open(socket, address);
            return new Connection(new Nimbus.Client(new TBinaryProtocol(opened)), opened::close);
        } catch (TException | IOException | ClusterException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    @Override
    public boolean usesTls() {
        return transport instanceof NimbusAccess.Tls;
    }

    @Override
    public Optional<String> user() throws ClusterException {
        if (transport instanceof NimbusAccess.Kerberos kerberos) {
            return Optional.of(kerberos.login().principal());
        }
        return transport instanceof NimbusAccess.Digest digest ? Optional.of(digest.user()) : Optional.empty();
    }

    private TTransport open(Socket socket, NimbusAddress address) throws TException, IOException, ClusterException {
        if (transport instanceof NimbusAccess.Tls tls) {
            SSLSocket secure = (SSLSocket)
                    tls.context().getSocketFactory().createSocket(socket, address.host(), address.port(), true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            secure.startHandshake();
            return over(secure);
        }
        if (transport instanceof NimbusAccess.Digest digest) {
            TTransport sasl = new TSaslClientTransport(
                    DigestSaslTransportPlugin.DIGEST,
                    null,
                    ClientAuthUtils.SERVICE,
                    DIGEST_SERVER_NAME,
                    null,
                    new SimpleSaslClientCallbackHandler(digest.user(), digest.password()),
                    over(socket));
            sasl.open();
            return sasl;
        }
        if (transport instanceof NimbusAccess.Kerberos kerberos) {
            return gssapi(socket, address, kerberos);
        }
        return new TFramedTransport(over(socket), MAX_FRAME_BYTES);
    }

    private TTransport gssapi(Socket socket, NimbusAddress address, NimbusAccess.Kerberos kerberos)
            throws TException, IOException, ClusterException {
        // Signing in comes first, since it reads the krb5.conf that gives the service its realm.
        String user = kerberos.login().principal();
        String[] parts = kerberos.service().split("/", 2);
        String service = parts[0];
        String host = parts.length == 2 ? parts[1] : address.host();
        TTransport sasl = new TSaslClientTransport(
                KerberosSaslTransportPlugin.KERBEROS,
                null,
                service,
                host,
                // Unlike Storm's client, this has Nimbus prove itself too, before any secret is sent.
                Map.of(Sasl.QOP, "auth", Sasl.SERVER_AUTH, "true"),
                null,
                over(socket));
        try {
            kerberos.login().open(sasl, service, host);
            return sasl;
        } catch (TTransportException e) {
            // Nimbus sends these words, and keeps the reason to itself.
            if (!String.valueOf(e.getMessage()).contains("GSS initiate failed")) {
                throw e;
            }
            kerberos.login().forget();
            throw new ClusterException(
                    "Nimbus at %s rejected the ticket of %s for %s/%s. Either it runs as another principal, its keytab is out of date, or its clock differs from this computer's."
                            .formatted(address, user, service, host),
                    e);
        }
    }

    private TSocket over(Socket socket) throws TException {
        TSocket wrapped = new TSocket(socket);
        wrapped.setSocketTimeout(timeoutMillis);
        return wrapped;
    }
}
