package dev.isobar.engine.state;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads a checkpoint's {@linkplain StateStore#BULK bulk entries}, which together may be too large for memory. */
@FunctionalInterface
public interface Segments {
    /** Returns all of these entries, or throws. */
    Map<String, byte[]> read(List<String> ids) throws IOException;

    /** Takes the bulk entries of a checkpoint that is being made from earlier ones. */
    @FunctionalInterface
    interface Writer {
        void write(String id, byte[] segment) throws IOException;
    }
}
