package dev.isobar.cluster.redeploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.logs.DiskLogs;
import dev.isobar.cluster.logs.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerExitsTest {
    private Path log;
    private WorkerExits exits;

    @BeforeEach
    void follow(@TempDir Path folder) throws IOException {
        log = Files.createFile(
                Files.createDirectories(folder.resolve("shop-1-1/6700")).resolve("worker.log"));
        exits = new WorkerExits(new Logs(new DiskLogs(folder, folder, "w1")), "shop-1-1");
    }

    private Optional<String> after(String entry) throws IOException {
        Files.writeString(log, "2026-12-30 23:06:01.000 " + entry + "\n", StandardOpenOption.APPEND);
        return exits.poll(Duration.ZERO).map(WorkerExits.Exit::sentence);
    }

    @Test
    void aJvmThatCannotStartIsQuotedOnceItsCauseIsWritten() throws IOException {
        assertThat(after("STDERR Thread-1 [INFO] Error occurred during initialization of VM"))
                .isEmpty();
        assertThat(after("STDERR Thread-1 [INFO] Too small maximum heap"))
                .hasValue(
                        "The JVM of its worker w1:6700 cannot start: Error occurred during initialization of VM. Too small maximum heap.");
    }

    @Test
    void anUnknownOptionIsNamedBeforeTheJvmGivesUp() throws IOException {
        assertThat(after("STDERR Thread-0 [INFO] Unrecognized VM option 'Fast'"))
                .isEmpty();
        assertThat(after("STDERR Thread-0 [INFO] Error: Could not create the Java Virtual Machine.")
                        .orElseThrow())
                .contains("Unrecognized VM option 'Fast'");
    }

    @Test
    void aCrashIsQuotedByItsRootCause() throws IOException {
        assertThat(after("""
                o.a.s.u.Utils Thread-9-price-executor[3, 3] [ERROR] Async loop died!
                java.lang.RuntimeException: wrapped
                \tat org.apache.storm.executor.Executor.accept(Executor.java:301)
                Caused by: java.lang.IllegalStateException: No currency"""))
                .hasValue("Its worker w1:6700 crashed in \"price\": java.lang.IllegalStateException: No currency.");
    }

    @Test
    void aPasswordInACrashIsNotQuoted() throws IOException {
        assertThat(after("""
                o.a.s.u.Utils Thread-9-db-executor[3, 3] [ERROR] Async loop died!
                java.sql.SQLException: No suitable driver found for jdbc:postgresql://db/shop?password=hunter2""").orElseThrow())
                .contains("jdbc:postgresql://db/shop")
                .doesNotContain("hunter2");
    }

    @Test
    void anErrorThatTheWorkerSurvivesIsNoExit() throws IOException {
        assertThat(after("o.a.s.e.e.ReportError Thread-9-price-executor[3, 3] [ERROR] Error\njava.lang.Error"))
                .isEmpty();
        assertThat(after("s.Log Thread-9-log-executor[3, 3] [INFO] Halting process: a record says so"))
                .isEmpty();
        assertThat(after("STDERR Thread-0 [INFO] OpenJDK 64-Bit Server VM warning: deprecated"))
                .isEmpty();
    }
}
