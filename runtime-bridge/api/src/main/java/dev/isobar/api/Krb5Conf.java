package dev.isobar.api;

import java.io.File;
import java.util.stream.Stream;

/** Has Java read the {@code krb5.conf} that {@code kinit} reads. A JVM has one such file, for all its realms. */
public final class Krb5Conf {
    public static final String PROPERTY = "java.security.krb5.conf";

    private Krb5Conf() {}

    /**
     * Java ignores {@code KRB5_CONFIG}, so this gives it the first file of that list that exists, unless it has been
     * told another.
     */
    public static void select() {
        Stream.ofNullable(System.getenv("KRB5_CONFIG"))
                .flatMap(files -> Stream.of(files.split(File.pathSeparator)))
                .filter(file -> new File(file).isFile())
                .findFirst()
                .ifPresent(file -> System.getProperties().putIfAbsent(PROPERTY, file));
    }
}
