package dev.isobar.app.kit.dialog;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The platform's file choosers. Each returns nothing where the user cancels. */
public interface FileChoosers {
    Optional<Path> open(String title, Path folder);

    Optional<Path> save(String title, Path folder, String name);

    static FileChoosers of(Window owner) {
        return new FileChoosers() {
            @Override
            public Optional<Path> open(String title, Path folder) {
                return ask(chooser(title, folder)::showOpenDialog);
            }

            @Override
            public Optional<Path> save(String title, Path folder, String name) {
                FileChooser chooser = chooser(title, folder);
                chooser.setInitialFileName(name);
                return ask(chooser::showSaveDialog);
            }

            private Optional<Path> ask(Function<Window, @Nullable File> dialog) {
                Runnable restore = Maximized.keep(owner);
                File chosen = dialog.apply(owner);
                restore.run();
                return Optional.ofNullable(chosen).map(File::toPath);
            }
        };
    }

    private static FileChooser chooser(String title, Path folder) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        // The chooser throws on a folder that is gone.
        chooser.setInitialDirectory(Files.isDirectory(folder) ? folder.toFile() : null);
        return chooser;
    }
}
