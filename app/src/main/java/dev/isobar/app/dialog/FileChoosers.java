package dev.isobar.app.dialog;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The platform's file choosers. Each returns nothing where the user cancels. */
public interface FileChoosers {
    Optional<Path> open(String title, Path folder);

    Optional<Path> save(String title, Path folder, String name);

    static FileChoosers of(Window owner) {
        return new FileChoosers() {
            @Override
            public Optional<Path> open(String title, Path folder) {
                return Optional.ofNullable(chooser(title, folder).showOpenDialog(owner))
                        .map(File::toPath);
            }

            @Override
            public Optional<Path> save(String title, Path folder, String name) {
                FileChooser chooser = chooser(title, folder);
                chooser.setInitialFileName(name);
                return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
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
