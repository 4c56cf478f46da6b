package dev.isobar.cluster.nimbus;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.security.auth.ClientAuthUtils;
import org.apache.storm.security.auth.digest.DigestSaslTransportPlugin;
import org.apache.storm.security.auth.sasl.SimpleSaslClientCallbackHandler;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.transport.TSaslClientTransport;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransport;
import org.apache.storm.thrift.transport.layered.TFramedTransport;

/**
 * Speaks Storm's three stock transports itself. Storm's client would need the digest password in a file, does not check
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
    public Connection dial(NimbusAddress address) throws TException, IOException {
        Socket socket = new Socket();
        try {
            socket.connect(
                    new InetSocketAddress(address.host(), address.port()),
                    Math.min(timeoutMillis, LONGEST_CONNECT_MILLIS));
            socket.setSoTimeout(timeoutMillis);
            TTransport opened = open(socket, address);
            return new Connection(new Nimbus.Client(new TBinaryProtocol(opened)), opened::close);
        } catch (TException | IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    @Override
    public boolean usesTls() {
        return transport instanceof NimbusAccess.Tls;
    }

    private TTransport open(Socket socket, NimbusAddress address) throws TException, IOException {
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
        return new TFramedTransport(over(socket), MAX_FRAME_BYTES);
    }

    private TSocket over(Socket socket) throws TException {
        TSocket wrapped = new TSocket(socket);
        wrapped.setSocketTimeout(timeoutMillis);
        return wrapped;
    }
}
