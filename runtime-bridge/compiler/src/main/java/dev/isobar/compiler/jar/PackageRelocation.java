package dev.isobar.compiler.jar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.lang.model.SourceVersion;

/**
 * Moves a jar's copies of the {@link WorkerLibrary workers' libraries} to packages of their own, as Maven's Shade plugin
 * would. Only the packages that the jar has are moved, so a reference to a {@code provided} library stays.
 */
public final class PackageRelocation {
    /** What a moved class's name starts with. */
    public static final String PREFIX = "relocated.";

    private static final String FOLDER = PREFIX.replace('.', '/');

    private static final String PACKAGE = Stream.of(WorkerLibrary.values())
            .map(WorkerLibrary::folder)
            .collect(joining("|", "((?:", ")(?:[a-z0-9_]+/)*)"));

    /** A class as the JVM names it, alone or in a descriptor. */
    private static final Pattern TYPE = Pattern.compile("(?:^|(?<=L))" + PACKAGE + "(?=[A-Z][\\w$]*(?:[;<]|$))");

    private static final Pattern RESOURCE = Pattern.compile("(?:^|(?<=^/))" + PACKAGE);
    private static final Pattern DOTTED = Pattern.compile("(?m)^" + PACKAGE.replace("/", "\\."));

    /** The constants for {@code Class.forName} and {@code ClassLoader.loadClass}, each after its tag and length. */
    private static final Pattern LOADING = Pattern.compile("\\x01\\x00(\\x07forName|\\x09loadClass)");

    private static final List<String> NAMES = Stream.of(WorkerLibrary.values())
            .flatMap(library -> Stream.of(library.prefix(), library.folder()))
            .toList();

    private final Set<String> folders = new HashSet<>();

    /** For a jar that is made of these libraries. */
    public PackageRelocation(List<Path> libraries) throws IOException {
        for (Path library : libraries) {
            try (ZipFile zip = new ZipFile(library.toFile())) {
                zip.stream()
                        .filter(entry -> !entry.isDirectory())
                        .map(ZipEntry::getName)
                        .map(RESOURCE::matcher)
                        .filter(Matcher::lookingAt)
                        .forEach(found -> folders.add(found.group(1)));
            }
        }
    }

    /** The libraries of which something is moved. */
    public List<WorkerLibrary> libraries() {
        return Stream.of(WorkerLibrary.values())
                .filter(library -> folders.stream().anyMatch(folder -> folder.startsWith(library.folder())))
                .toList();
    }

    String entry(String name) {
        return move(RESOURCE, FOLDER, name);
    }

    /** For text with a class's name on each line. */
    String classNames(String text) {
        return move(DOTTED, PREFIX, text);
    }

    /** Also changes text that names a moved class or resource, since libraries look those up by name. */
    byte[] libraryClass(byte[] classFile) throws IOException {
        return folders.isEmpty()
                ? classFile
                : ConstantPool.rewrite(
                        classFile, text -> mayName(text) ? classNames(entry(move(TYPE, FOLDER, text))) : text);
    }

    /**
     * Leaves the user's text as it is, which may be data, as when a filter compares the names of loggers. But in a class
     * that loads classes by name, text that is just a class's name is taken to be for that.
     *
     * @param namedClasses the texts that are known to name a class
     */
    byte[] ownClass(byte[] classFile, Set<String> namedClasses) throws IOException {
        if (folders.isEmpty()) {
            return classFile;
        }
        boolean loadsByName = LOADING.matcher(new String(classFile, ISO_8859_1)).find();
        return ConstantPool.rewrite(
                classFile,
                text -> namedClasses.contains(text) || (loadsByName && SourceVersion.isName(text))
                        ? classNames(text)
                        : move(TYPE, FOLDER, text));
    }

    /** Far quicker than the patterns, and rules out nearly every constant. */
    private static boolean mayName(String text) {
        for (String name : NAMES) {
            if (text.contains(name)) {
                return true;
            }
        }
        return false;
    }

    private String move(Pattern names, String prefix, String text) {
        return names.matcher(text)
                .replaceAll(
                        found -> (folders.contains(found.group(1).replace('.', '/')) ? prefix : "") + found.group(1));
    }
}
