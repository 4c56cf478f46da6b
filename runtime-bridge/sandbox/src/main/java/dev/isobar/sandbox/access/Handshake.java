package dev.isobar.sandbox.access;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;

/**
 * One side of the exchange that opens every Thrift and worker connection, in which both sides prove that they hold the
 * secret.
 *
 * <p>The client sends a greeting and a nonce, the server its own nonce and a signature, the client its signature. The
 * server proves itself too because any local user can listen on the port of a worker or daemon that has ended. The
 * signatures cover the server's port, so that such a listener cannot pass a client's proof on to another port.
 */
public final class Handshake {
    /** How long a server waits for a client to prove itself. */
    public static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final byte[] GREETING = "ISOBAR/1".getBytes(US_ASCII);
    private static final int NONCE_BYTES = 16;
    private static final byte[] NOTHING = {};
    private static final SecureRandom RANDOM = new SecureRandom();

    private enum Awaited {
        GREETING,
        CLIENT_NONCE,
        SERVER_PROOF,
        CLIENT_PROOF,
        NOTHING
    }

    private final SandboxKey secret;
    private final int serverPort;
    private final byte[] ownNonce = new byte[NONCE_BYTES];
    private byte[] peerNonce = NOTHING;
    private Awaited awaited;

    private Handshake(SandboxKey secret, int serverPort, Awaited first) {
        this.secret = secret;
        this.serverPort = serverPort;
        this.awaited = first;
        RANDOM.nextBytes(ownNonce);
    }

    public static Handshake ofClient(SandboxKey secret, int serverPort) {
        return new Handshake(secret, serverPort, Awaited.SERVER_PROOF);
    }

    public static Handshake ofServer(SandboxKey secret, int serverPort) {
        return new Handshake(secret, serverPort, Awaited.GREETING);
    }

    /** What this side sends as soon as it is connected. */
    public byte[] opening() {
        return awaited == Awaited.SERVER_PROOF ? join(GREETING, ownNonce) : NOTHING;
    }

    /** The length of the peer's next message, or 0 once the peer has proved itself. */
    public int awaitedBytes() {
        return switch (awaited) {
            case GREETING -> GREETING.length;
            case CLIENT_NONCE -> NONCE_BYTES;
            case SERVER_PROOF -> NONCE_BYTES + SandboxKey.SIGNATURE_BYTES;
            case CLIENT_PROOF -> SandboxKey.SIGNATURE_BYTES;
            case NOTHING -> 0;
        };
    }

    /** Takes the peer's next message and gives the answer, which may be empty. Throws if the peer lacks the secret. */
    public byte[] answer(byte[] message) throws IOException {
        return switch (awaited) {
            case GREETING -> {
                require(GREETING, message);
                awaited = Awaited.CLIENT_NONCE;
                yield NOTHING;
            }
            case CLIENT_NONCE -> {
                peerNonce = message.clone();
                awaited = Awaited.CLIENT_PROOF;
                yield join(ownNonce, proof("server", peerNonce, ownNonce));
            }
            case SERVER_PROOF -> {
                peerNonce = Arrays.copyOf(message, NONCE_BYTES);
                require(join(peerNonce, proof("server", ownNonce, peerNonce)), message);
                awaited = Awaited.NOTHING;
                yield proof("client", ownNonce, peerNonce);
            }
            case CLIENT_PROOF -> {
                require(proof("client", peerNonce, ownNonce), message);
                awaited = Awaited.NOTHING;
                yield NOTHING;
            }
            case NOTHING -> throw new IllegalStateException("The handshake is over");
        };
    }

    /** Runs the whole exchange on a blocking socket, and reads no byte past it. */
    public void complete(Socket socket) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        socket.getOutputStream().write(opening());
        while (awaitedBytes() > 0) {
            byte[] message = new byte[awaitedBytes()];
            in.readFully(message);
            socket.getOutputStream().write(answer(message));
        }
    }

    private byte[] proof(String side, byte[] clientNonce, byte[] serverNonce) {
        return secret.sign(side + " of port " + serverPort + ":", clientNonce, serverNonce);
    }

    private void require(byte[] expected, byte[] actual) throws IOException {
        if (!MessageDigest.isEqual(expected, actual)) {
            throw new IOException(
                    "The other end of a connection to port " + serverPort + " does not hold the sandbox's secret");
        }
    }

    private static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
