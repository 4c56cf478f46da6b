package dev.isobar.compiler.jar;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A library that some Storm's workers have ahead of a topology's jar, and that Storm keeps to itself. A jar's own copy is
 * {@linkplain PackageRelocation relocated}, or the worker's version would replace it.
 *
 * <p>The workers' other libraries cannot be. Kryo, Metrics, SLF4J and Log4j are in Storm's API, so a topology must share
 * their classes. The native code of zstd-jni is bound to its package's name; it is loaded by a name with the version in
 * it, so the worker's classes get the worker's native code.
 */
public enum WorkerLibrary {
    /** Storm 3 has it, with the three that follow, for its Zstandard compression. */
    COMMONS_COMPRESS("org.apache.commons.compress", "commons-compress-"),
    COMMONS_CODEC("org.apache.commons.codec", "commons-codec-"),
    COMMONS_IO("org.apache.commons.io", "commons-io-"),
    COMMONS_LANG("org.apache.commons.lang3", "commons-lang3-"),
    /** For Storm's TLS. */
    BOUNCY_CASTLE("org.bouncycastle", "bc"),
    /** Metrics' reporter for Graphite brings it. */
    RABBITMQ("com.rabbitmq", "amqp-client-");

    private final String root;
    private final String jarPrefix;

    WorkerLibrary(String root, String jarPrefix) {
        this.root = root;
        this.jarPrefix = jarPrefix;
    }

    /** What the names of its classes start with. */
    public String prefix() {
        return root + ".";
    }

    /** The first of which the text names a class. */
    public static Optional<WorkerLibrary> namedIn(String text) {
        return Stream.of(values())
                .filter(library -> text.contains(library.prefix()))
                .findFirst();
    }

    String folder() {
        return prefix().replace('.', '/');
    }

    /** A class path on which code sees what it will in a worker: Storm's classes, but its own versions of these libraries. */
    public static List<Path> classPath(List<Path> storm, List<Path> own) {
        return Stream.of(
                        storm.stream().filter(jar -> !isOne(jar)),
                        own.stream(),
                        storm.stream().filter(WorkerLibrary::isOne))
                .flatMap(jars -> jars)
                .toList();
    }

    private static boolean isOne(Path jar) {
        return Stream.of(values())
                .anyMatch(library -> String.valueOf(jar.getFileName()).startsWith(library.jarPrefix));
    }
}
