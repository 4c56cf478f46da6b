package dev.isobar.app.design.drafts;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;

/**
 * The unsaved text of one file.
 *
 * @param file the file being edited; for a drawing that was never saved, the path that it would have in its folder
 * @param digest of the file when the editing began; absent if there was never a file
 */
public record Draft(Path file, Optional<String> digest, String text) {
    static Draft of(Path draftFile, Properties values) throws IOException {
        String file = values.getProperty("file");
        String text = values.getProperty("text");
        if (file == null || text == null) {
            throw new IOException(draftFile + " is not a whole draft");
        }
        return new Draft(Path.of(file), Optional.ofNullable(values.getProperty("digest")), text);
    }

    Properties toProperties() {
        Properties values = new Properties();
        values.setProperty("file", file.toString());
        digest.ifPresent(present -> values.setProperty("digest", present));
        values.setProperty("text", text);
        return values;
    }
}
