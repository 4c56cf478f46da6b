package dev.isobar.components.file;

import java.io.IOException;
import java.io.InputStream;

/** How the bytes of a whole file become records. The file source sees to folders, gzip, offsets and files that change. */
public interface FileFormat {
    /**
     * The same bytes must always give the same records. Closing the result closes {@code content}.
     *
     * @param name for messages and origins
     * @throws BadFileException if the content is at fault
     */
    FileRecords open(String name, InputStream content) throws IOException;
}
