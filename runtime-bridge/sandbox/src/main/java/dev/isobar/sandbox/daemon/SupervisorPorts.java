package dev.isobar.sandbox.daemon;

import dev.isobar.sandbox.access.Loopback;
import java.io.IOException;
import java.net.BindException;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * A block of ports: the first for a Supervisor, the rest for its workers.
 *
 * <p>A slot's port is unbound while it has no worker. Other sandboxes skip the block because its first port is
 * bound. Outgoing connections cannot take it, because usual systems give them ports from 32768 up.
 */
record SupervisorPorts(ThriftPort thrift, List<Integer> slots) {
    static final int SLOTS = 16;

    private static final int FIRST_PORT = 20_000;
    private static final int BLOCK_SIZE = 20;
    private static final int BLOCKS = 300;

    static SupervisorPorts claim() throws IOException {
        BindException failure = new BindException("Found no " + (SLOTS + 1) + " free ports in a row from " + FIRST_PORT
                + " to " + (FIRST_PORT + BLOCKS * BLOCK_SIZE));
        int start = ThreadLocalRandom.current().nextInt(BLOCKS);
        for (int i = 0; i < BLOCKS; i++) {
            int first = FIRST_PORT + (start + i) % BLOCKS * BLOCK_SIZE;
            try {
                return claim(first);
            } catch (BindException taken) {
                if (i == 0) {
                    failure.initCause(taken);
                }
            }
        }
        throw failure;
    }

    /** Takes the first port before it tries the others, so as never to touch a slot of another sandbox. */
    private static SupervisorPorts claim(int first) throws IOException {
        List<Integer> slots =
                IntStream.rangeClosed(first + 1, first + SLOTS).boxed().toList();
        ThriftPort thrift = ThriftPort.bind(first);
        try {
            for (int slot : slots) {
                new ServerSocket(slot, 1, Loopback.port(slot).getAddress()).close();
            }
        } catch (IOException e) {
            thrift.close();
            throw e;
        }
        return new SupervisorPorts(thrift, slots);
    }
}
