package dev.isobar.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Isobar's version, licence and third-party notices. */
public final class Release {
    private Release() {}

    /** Such as {@code Isobar 0.1.0}. Classes outside a jar have no version. */
    public static String name() {
        return "Isobar "
                + Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    public static String licence() throws IOException {
        return read("LICENSE");
    }

    public static String notices() throws IOException {
        return read("THIRD-PARTY-NOTICES.txt");
    }

    private static String read(String file) throws IOException {
        try (InputStream in = requireNonNull(Release.class.getResourceAsStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
