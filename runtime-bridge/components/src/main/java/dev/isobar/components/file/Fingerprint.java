package dev.isobar.components.file;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The length and checksum of a file when a run began. It is the source's cursor, and is the same on every machine. */
record Fingerprint(long length, long checksum) {
    static final String CONSEQUENCE = ", so the run cannot go on where it was";

    private static final Pattern CURSOR = Pattern.compile("(\\d{1,18}) bytes, CRC-32C (\\p{XDigit}{1,8})");

    /** Empty at a clean start. */
    static Optional<Fingerprint> in(String cursor, InputFile file) throws IOException {
        if (cursor.isEmpty()) {
            return Optional.empty();
        }
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches()) {
            throw changed(file);
        }
        return Optional.of(new Fingerprint(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2), 16)));
    }

    static BadFileException changed(InputFile file) {
        return new BadFileException((file.inJar() ? file.name() : file.location())
                + " has changed since this run began to read it" + CONSEQUENCE
                + ". Put the file back as it was, or start fresh");
    }

    String cursor() {
        return length + " bytes, CRC-32C " + Long.toHexString(checksum);
    }
}
