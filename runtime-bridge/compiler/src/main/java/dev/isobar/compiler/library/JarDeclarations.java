package dev.isobar.compiler.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.LibraryType;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.LibraryReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Finds the component types that jars declare, and loads none of their classes. A library's file is
 * {@code META-INF/isobar/PREFIX.yaml}. Its name differs between libraries, so it survives their being packed into one jar.
 */
public final class JarDeclarations {
    private static final String FOLDER = "META-INF/isobar/";
    private static final String SUFFIX = ".yaml";
    private static final int MAX_BYTES = 256 << 10;
    private static final int MAX_FILES = 50;

    private final List<LibraryType> types = new ArrayList<>();
    private final List<Catalog.Refusal> refusals = new ArrayList<>();
    private final Map<String, Path> jarByPrefix = new HashMap<>();

    private JarDeclarations() {}

    /** A file that cannot be used becomes a refusal, and leaves the others as they are. */
    public static Catalog in(List<Path> jars) {
        JarDeclarations found = new JarDeclarations();
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                found.readAll(jar, zip);
            } catch (IOException e) {
                found.refusals.add(new Catalog.Refusal("", jar.getFileName() + " cannot be read: " + e.getMessage()));
            }
        }
        return Catalog.with(found.types, found.refusals);
    }

    private void readAll(Path jar, ZipFile zip) throws IOException {
        List<String> names = zip.stream()
                .map(ZipEntry::getName)
                .filter(name -> name.startsWith(FOLDER) && name.endsWith(SUFFIX))
                .sorted()
                .toList();
        if (names.size() > MAX_FILES) {
            throw new IOException("it has more than " + MAX_FILES + " files in " + FOLDER);
        }
        for (String name : names) {
            String prefix = name.substring(FOLDER.length(), name.length() - SUFFIX.length());
            try {
                types.addAll(read(jar, zip, prefix));
            } catch (FormatException e) {
                refusals.add(new Catalog.Refusal(
                        prefix, "%s!/%s:%s: %s".formatted(jar.getFileName(), name, e.line(), e.reason())));
            }
        }
    }

    private List<LibraryType> read(Path jar, ZipFile zip, String prefix) throws IOException {
        if (!Pattern.matches(LibraryType.WORD, prefix)) {
            throw fault(jar, "The file's name needs up to 30 small letters, digits and -, with a letter first");
        }
        Path earlier = jarByPrefix.putIfAbsent(prefix, jar);
        if (earlier != null) {
            throw fault(
                    jar, earlier.getFileName() + " has a file of this name too, and is used. Remove one of the jars");
        }
        byte[] bytes =
                zip.getInputStream(zip.getEntry(FOLDER + prefix + SUFFIX)).readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw fault(jar, "The file can have at most " + (MAX_BYTES >> 10) + " KB");
        }
        try {
            return LibraryReader.read(
                    jar,
                    prefix,
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(),
                    className -> zip.getEntry(className.replace('.', '/') + ".class") != null);
        } catch (CharacterCodingException e) {
            throw fault(jar, "The file is not UTF-8 text");
        }
    }

    private static FormatException fault(Path jar, String reason) {
        return new FormatException(jar, 1, reason);
    }
}
