package dev.isobar.compiler.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/**
 * A call of a main class, as {@code storm jar} makes it.
 *
 * @param folder where it runs, which its relative paths start from
 * @param environment variables beyond Isobar's own
 * @param settings what {@code -c} gives, each value as JSON
 */
public record MainClass(
        Path jar,
        String name,
        List<String> arguments,
        Path folder,
        Map<String, String> environment,
        Map<String, String> settings) {
    public MainClass(Path jar, String name, List<String> arguments, Path folder, Map<String, String> environment) {
        this(jar, name, arguments, folder, environment, Map.of());
    }

    /** The main class in a jar's manifest. */
    public static Optional<String> namedBy(Path jar) throws IOException {
        try (JarFile file = open(jar)) {
            return Optional.ofNullable(file.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS));
        }
    }

    void check() throws IOException {
        try (JarFile file = open(jar)) {
            if (file.getEntry(name.replace('.', '/') + ".class") == null) {
                String simple = name.substring(name.lastIndexOf('.') + 1) + ".class";
                Optional<String> hint = file.stream()
                        .map(ZipEntry::getName)
                        .filter(entry -> entry.endsWith("/" + simple))
                        .findFirst()
                        .map(entry -> " It has " + entry.replace(".class", "").replace('/', '.') + ".");
                throw new IOException(jar.getFileName() + " has no class " + name + "." + hint.orElse(""));
            }
        }
    }

    private static JarFile open(Path jar) throws IOException {
        try {
            return new JarFile(jar.toFile(), false);
        } catch (IOException e) {
            throw new IOException(jar + (Files.exists(jar) ? " is not a jar." : ": there is no such file"), e);
        }
    }
}
