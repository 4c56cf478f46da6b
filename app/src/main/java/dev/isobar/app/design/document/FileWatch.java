package dev.isobar.app.design.document;

import dev.isobar.app.kit.background.Background;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Looks at a file twice a second. It polls, since the JDK's watch service takes seconds on macOS and misses network folders. */
public final class FileWatch {
    /** The digest of a file that is not there. */
    public static final String GONE = "";

    private final PauseTransition pause = new PauseTransition(Duration.millis(500));
    private Background.Job job = Background.Job.NONE;
    private Optional<String> last = Optional.empty();

    /** Reports a digest only when two polls in a row agree, so that a half-written file is not reported. */
    public FileWatch(Background background, Supplier<Optional<Path>> file, Consumer<String> listener) {
        pause.setOnFinished(event -> file.get()
                .ifPresentOrElse(
                        path -> job = background.run(
                                () -> digestOf(path),
                                digest -> polled(digest, listener),
                                failure -> pause.playFromStart()),
                        pause::playFromStart));
        pause.play();
    }

    private void polled(String digest, Consumer<String> listener) {
        boolean steady = last.equals(Optional.of(digest));
        last = Optional.of(digest);
        pause.playFromStart();
        if (steady) {
            listener.accept(digest);
        }
    }

    public void stop() {
        pause.stop();
        job.cancel();
    }

    public static String digestOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return UUID.nameUUIDFromBytes(in.readNBytes(8 << 20)).toString();
        } catch (NoSuchFileException e) {
            return GONE;
        }
    }
}
