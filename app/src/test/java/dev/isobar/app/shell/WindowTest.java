package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.model.Topology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

/** Gives each test a window of its own, a folder to work in, and a sandbox that starts only if the test runs something. */
abstract class WindowTest {
    @TempDir
    Path temporary;

    final MemoryKeychain keychain = new MemoryKeychain();
    Path folder;
    Workflows workflows;
    User user;

    @BeforeEach
    void prepare() throws IOException {
        folder = Files.createDirectory(temporary.toRealPath().resolve("my project"));
        Home home = new Home(temporary.resolve("home"));
        workflows = new Workflows(home, new ProjectSecrets(keychain, name -> null), Map.of());
    }

    @AfterEach
    void leave() throws Throwable {
        try {
            user.close();
        } finally {
            workflows.close();
        }
        WaitForAsyncUtils.checkException();
    }

    void start() throws TimeoutException {
        user = new User(workflows, folder, Optional.empty());
    }

    void startEmpty() throws TimeoutException {
        start();
        user.press("New Topology");
        user.sees(".placeholder-note", "Start with a spout");
    }

    /** Opens a copy of the flight-delays sample, and returns its file. */
    Path startSample() throws IOException, TimeoutException {
        return startSample(UnaryOperator.identity());
    }

    Path startSample(UnaryOperator<String> change) throws IOException, TimeoutException {
        Files.copy(User.FLIGHTS, folder.resolve("flights.csv"));
        Path file = Files.writeString(
                folder.resolve("delays.topology.yaml"),
                change.apply(Files.readString(User.FLIGHTS.resolveSibling("flight-delays.topology.yaml"))));
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("flights", "late", "count", "output");
        return file;
    }

    /** Saves, and reads what the file then holds. */
    Topology save(Path file) throws IOException {
        user.shortcut(KeyCode.S);
        user.eventually(() -> assertThat(user.texts(".pages .tab")).contains(TopologyFile.nameOf(file)));
        return TopologyFile.read(file).topology();
    }
}
