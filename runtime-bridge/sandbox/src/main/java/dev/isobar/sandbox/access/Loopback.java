package dev.isobar.sandbox.access;

import java.net.InetSocketAddress;

/** The one address on which the sandbox listens. */
public final class Loopback {
    /** A literal, since the name localhost can resolve to another address for a client than for a server. */
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    @SuppressWarnings("AddressSelection") // A literal has only one address.
    public static InetSocketAddress port(int port) {
        return new InetSocketAddress(HOST, port);
    }
}
