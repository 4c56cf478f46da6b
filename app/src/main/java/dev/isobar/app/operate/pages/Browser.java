package dev.isobar.app.operate.pages;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The desktop's web browser. JavaFX's HostServices can open it too, but reports no failure. */
final class Browser {
    private static final int WAIT_SECONDS = 5;

    private Browser() {}

    /**
     * Waits a few seconds for the command to fail. A command that is still running by then is taken to be the browser
     * itself.
     */
    static Process open(URI link) throws IOException, InterruptedException {
        String page = redirectTo(link).toUri().toString();
        String os = System.getProperty("os.name");
        return run(
                os.startsWith("Windows")
                        ? List.of("rundll32", "url.dll,FileProtocolHandler", page)
                        : List.of(os.startsWith("Mac") ? "open" : "xdg-open", page));
    }

    /** Any user can read a process's arguments, so the browser gets the link from a file that only this user can read. */
    static Path redirectTo(URI link) throws IOException {
        Path file = Files.createTempFile("isobar-page", ".html");
        file.toFile().deleteOnExit();
        return Files.writeString(
                file,
                "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=%s\">".formatted(link.toASCIIString()));
    }

    static Process run(List<String> command) throws IOException, InterruptedException {
        Process opener = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (opener.waitFor(WAIT_SECONDS, TimeUnit.SECONDS) && opener.exitValue() != 0) {
            throw new IOException(command.get(0) + " found no browser, and ended with status " + opener.exitValue());
        }
        return opener;
    }
}
