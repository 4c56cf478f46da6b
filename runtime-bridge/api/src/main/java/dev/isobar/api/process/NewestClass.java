package dev.isobar.api.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The class of a jar that needs the newest Java.
 *
 * @param java the release that it was compiled for
 */
public record NewestClass(String entry, int java) {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int HEADER_BYTES = 8;
    private static final int CLASS_VERSION_OF_JAVA_0 = 44;

    /** Leaves out what an older JVM never loads: a module's descriptor, and the versions of a multi-release jar. */
    public static Optional<NewestClass> in(Path jar) throws IOException {
        NewestClass newest = null;
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class") && !name.startsWith("META-INF/") && !name.endsWith("module-info.class")) {
                    int java = javaOf(zip, entry);
                    newest = java > (newest == null ? 0 : newest.java) ? new NewestClass(name, java) : newest;
                }
            }
        }
        return Optional.ofNullable(newest);
    }

    /** 0 for a file that is no class, whatever its name. */
    private static int javaOf(ZipFile zip, ZipEntry entry) throws IOException {
        try (InputStream in = zip.getInputStream(entry)) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
            return header.limit() == HEADER_BYTES && header.getInt(0) == MAGIC
                    ? header.getChar(HEADER_BYTES - Short.BYTES) - CLASS_VERSION_OF_JAVA_0
                    : 0;
        }
    }
}
