package dev.isobar.sandbox.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandshakeTest {
    private static final int PORT = 20_001;

    @TempDir
    Path folder;

    private SandboxKey secret;

    @BeforeEach
    void createSecret() throws IOException {
        secret = create("secret");
    }

    @Test
    void holdersOfTheSecretAcceptEachOther() throws IOException {
        Handshake client = Handshake.ofClient(secret, PORT);
        Handshake server = Handshake.ofServer(secret, PORT);
        server.answer(client.answer(greet(server, client.opening())));
        assertThat(client.awaitedBytes()).isZero();
        assertThat(server.awaitedBytes()).isZero();
    }

    @Test
    void aClientRefusesAServerWithAnotherSecret() throws IOException {
        Handshake client = Handshake.ofClient(secret, PORT);
        byte[] challenge = greet(Handshake.ofServer(create("other"), PORT), client.opening());
        assertThatThrownBy(() -> client.answer(challenge)).hasMessageContaining("port 20001 does not hold");
    }

    @Test
    void aClientRefusesAProofMadeForAnotherPort() throws IOException {
        Handshake client = Handshake.ofClient(secret, PORT);
        byte[] challenge = greet(Handshake.ofServer(secret, PORT + 1), client.opening());
        assertThatThrownBy(() -> client.answer(challenge)).isInstanceOf(IOException.class);
    }

    @Test
    void aServerRefusesAnEarlierProofAndItsOwn() throws IOException {
        Handshake client = Handshake.ofClient(secret, PORT);
        byte[] opening = client.opening();
        byte[] earlier = client.answer(greet(Handshake.ofServer(secret, PORT), opening));

        Handshake server = Handshake.ofServer(secret, PORT);
        byte[] challenge = greet(server, opening);
        byte[] own = Arrays.copyOfRange(challenge, challenge.length - server.awaitedBytes(), challenge.length);
        assertThatThrownBy(() -> server.answer(earlier)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> server.answer(own)).isInstanceOf(IOException.class);
    }

    private static byte[] greet(Handshake server, byte[] opening) throws IOException {
        int greeting = server.awaitedBytes();
        server.answer(Arrays.copyOf(opening, greeting));
        return server.answer(Arrays.copyOfRange(opening, greeting, opening.length));
    }

    private SandboxKey create(String name) throws IOException {
        SandboxKey.create(folder.resolve(name));
        return SandboxKey.read(folder.resolve(name));
    }
}
