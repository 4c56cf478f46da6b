package dev.isobar.components.file;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files in a folder, or those that a path with wildcards names.
 *
 * @param pattern relative to the folder, with forward slashes. {@code *} and {@code ?} stay within a name, and
 *     {@code **} goes through any folders
 */
public record FileSet(InputFile folder, String pattern) {
    /** A source's cursor lists its files, and is saved several times a second. */
    static final int MAX_FILES = 20_000;

    private static final Pattern WILDCARD = Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?");
    private static final Pattern PART = Pattern.compile(WILDCARD.pattern() + "|[^*?]+");
    private static final Pattern UNFINISHED = Pattern.compile("(?i).*\\.(tmp|part|partial|filepart|crdownload)");
    private static final Pattern DIGITS = Pattern.compile("\\d{1,20}");

    /** Empty for a path that names one file. A name that exists is taken as it is, whatever its characters. */
    public static Optional<FileSet> of(InputFile input) {
        if (input.inJar()) {
            Matcher wildcard = WILDCARD.matcher(input.location());
            if (!wildcard.find() || InputFile.class.getResource("/" + input.location()) != null) {
                return Optional.empty();
            }
            int end = input.location().lastIndexOf('/', wildcard.start());
            return Optional.of(new FileSet(
                    InputFile.inJar(input.location().substring(0, end)),
                    input.location().substring(end + 1)));
        }
        return of(Path.of(input.location()));
    }

    public static Optional<FileSet> of(Path named) {
        Path path = named.toAbsolutePath();
        if (Files.isDirectory(path)) {
            return Optional.of(new FileSet(InputFile.onDisk(path.toString()), "*"));
        }
        Path folder = null;
        for (Path part = path; part != null && !Files.exists(part); part = part.getParent()) {
            folder = WILDCARD.matcher(String.valueOf(part.getFileName())).find() ? part.getParent() : folder;
        }
        return Optional.ofNullable(folder)
                .map(root -> new FileSet(InputFile.onDisk(root.toString()), slashed(root.relativize(path))));
    }

    public InputFile file(String name) {
        return new InputFile(folder.location() + "/" + name, folder.inJar());
    }

    /** Whether a file on the disk would be one of these. */
    public boolean includes(Path file) {
        Path root = Path.of(folder.location()).normalize();
        return file.normalize().startsWith(root) && selector().test(slashed(root.relativize(file.normalize())));
    }

    /** The files' paths within the folder, in the order of their names, with numbers by their value: 9 before 10. */
    public List<String> names() throws IOException {
        if (!folder.inJar()) {
            return namesIn(Path.of(folder.location()));
        }
        Path home = Path.of(URI.create(InputFile.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home)) {
            return namesIn((jar == null ? home : jar.getPath("/")).resolve(folder.location()));
        }
    }

    private List<String> namesIn(Path named) throws IOException {
        if (!Files.isDirectory(named)) {
            throw new IOException("There is no folder " + named);
        }
        Path root = named.toRealPath();
        Predicate<String> selector = selector();
        Map<String, String> byOrder = new TreeMap<>();
        int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        Files.walkFileTree(root, Set.of(), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                return inner.equals(root) || !isHidden(slashed(root.relativize(inner)))
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                String name = slashed(root.relativize(file));
                if (selector.test(name) && Files.isRegularFile(file)) {
                    String padded = DIGITS.matcher(name)
                            .replaceAll(digits -> "0".repeat(20 - digits.group().length()) + digits.group());
                    byOrder.put(padded + '\0' + name, name);
                }
                if (byOrder.size() > MAX_FILES) {
                    throw new IOException(String.format(
                            Locale.ROOT,
                            "%s has more than %,d files to read. Move some away, or narrow the wildcard",
                            named,
                            MAX_FILES));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return failure instanceof NoSuchFileException && !file.equals(root)
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }
        });
        return List.copyOf(byOrder.values());
    }

    /** Leaves out hidden files, and the names that programs give a file while they write it. */
    private Predicate<String> selector() {
        Pattern names = Pattern.compile(PART.matcher(pattern)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default -> Pattern.quote(part.group());
                        })));
        return name -> names.matcher(name).matches()
                && !isHidden(name)
                && !(pattern.endsWith("*") && UNFINISHED.matcher(name).matches());
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || name.contains("/.");
    }

    private static String slashed(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }
}
