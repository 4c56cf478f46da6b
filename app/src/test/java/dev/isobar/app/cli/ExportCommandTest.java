package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.Main;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    @TempDir
    Path folder;

    /** In a process of its own, since JavaFX starts only once. */
    @Test
    void aPictureIsWrittenWithNoDisplay() throws Exception {
        Path png = folder.resolve("flights.png");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "export",
                        "../samples/flight-delays",
                        "--png",
                        png.toString())
                .redirectErrorStream(true);
        command.environment().remove("DISPLAY");
        command.environment().put("ISOBAR_HOME", folder.toString());

        Process export = command.start();

        // From Java 24 on, the JVM itself warns of JavaFX's native code.
        assertThat(export.inputReader().lines().filter(line -> !line.isEmpty() && !line.startsWith("WARNING: ")))
                .containsExactly("Wrote " + png + ".");
        assertThat(export.waitFor()).isZero();
        assertThat(ImageIO.read(png.toFile()).getWidth()).isGreaterThan(2_000);
    }
}
