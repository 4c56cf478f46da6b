package dev.isobar.compiler.skeleton;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file that Isobar regenerates from the drawing. Its first line has a checksum of the rest, which shows whether the
 * user has edited it.
 */
public record GeneratedFile(Path path, String body) {
    private static final String NOTICE = "Isobar keeps this file in step with the drawing. Do not edit it. Checksum ";
    private static final Pattern WITH_CHECKSUM =
            Pattern.compile("(?s)[#/]+ " + Pattern.quote(NOTICE) + "(\\w+)\\R(.*)");

    private static final long MAX_BYTES = 4 << 20;

    public enum State {
        ABSENT,
        GENERATED,
        EDITED,
        /** A file of the same name that Isobar did not generate. */
        FOREIGN
    }

    public String text() {
        return (path.toString().endsWith(".py") ? "# " : "// ") + NOTICE + checksum(body) + "\n" + body;
    }

    public static State stateOf(Path path) throws IOException {
        if (!Files.exists(path)) {
            return State.ABSENT;
        }
        if (Files.size(path) > MAX_BYTES) {
            return State.FOREIGN;
        }
        Matcher header = WITH_CHECKSUM.matcher(read(path));
        if (!header.matches()) {
            return State.FOREIGN;
        }
        return header.group(1).equals(checksum(header.group(2))) ? State.GENERATED : State.EDITED;
    }

    /** Writes it, unless that would change nothing or lose what the user wrote. */
    public void refresh() throws IOException {
        State state = stateOf(path);
        if (state == State.ABSENT || (state == State.GENERATED && !read(path).equals(text()))) {
            Files.createDirectories(path.getParent());
            AtomicFile.write(path, text());
        }
    }

    /** Git may have changed the line endings. */
    static String read(Path path) throws IOException {
        return new String(Files.readAllBytes(path), UTF_8).replace("\r\n", "\n");
    }

    private static String checksum(String body) {
        java.util.zip.CRC32 sum = new java.util.zip.CRC32();
        sum.update(body.getBytes(UTF_8));
        return Long.toHexString(sum.getValue());
    }
}
