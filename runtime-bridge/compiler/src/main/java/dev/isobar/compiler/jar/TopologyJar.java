package dev.isobar.compiler.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Step;
import dev.isobar.api.process.ClassPaths;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.graph.Reachable;
import dev.isobar.components.filter.Filter;
import dev.isobar.components.flux.Drawing;
import dev.isobar.components.probe.Probe;
import dev.isobar.engine.host.Streams;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;

/** A jar with the generated class and only the components, libraries and files that it uses. Storm is never in it. */
public final class TopologyJar {
    private static final Pattern LICENCE = Pattern.compile("META-INF/[^/]*(LICENSE|NOTICE)[^/]*");

    private static final Pattern BUILT_IN_PACKAGE = Pattern.compile("(dev/isobar(?:/[a-z0-9]+)+)/[A-Z]");
    private static final String SERVICES = "META-INF/services/";

    /**
     * The files in META-INF that a project's library may read at run time, such as native code. Signature files are
     * left out, since they would not match this jar.
     */
    private static final Pattern RUNTIME_METADATA =
            Pattern.compile("(?i)META-INF/(?!versions/|maven/|INDEX\\.LIST$|[^/]*\\.(SF|DSA|RSA|EC)$).*");

    private final JarOutputStream out;
    private final Set<String> entries = new HashSet<>();

    /** Several libraries can offer one service, as JDBC drivers do, so their lists are joined. */
    private final Map<String, String> services = new TreeMap<>();

    private final PackageRelocation relocation;

    private interface ClassRewriter {
        byte[] rewrite(String entry, byte[] classFile) throws IOException;
    }

    private TopologyJar(JarOutputStream out, PackageRelocation relocation) {
        this.out = out;
        this.relocation = relocation;
    }

    /** The jars or folders that hold what runs in workers: the API, the probe, the engine and the components. */
    public static List<Path> builtIns() {
        return Stream.of(Step.class, Probe.class, Streams.class, Filter.class)
                .map(ClassPaths::homeOf)
                .toList();
    }

    /** The jar or folder of the API, which the user's code compiles against. */
    public static Path api() {
        return ClassPaths.homeOf(Step.class);
    }

    public static void visitBuiltIns(Visitor visitor) throws IOException {
        for (Path location : builtIns()) {
            visit(location, visitor);
        }
    }

    /**
     * The project's own libraries go first, so that their versions win. Returns the libraries that it relocated.
     *
     * @param isStorm tells what to leave out of the project's libraries
     * @param namedClasses the texts in the generated class that name a class, and must follow it if it is relocated
     */
    public static List<WorkerLibrary> write(
            Path jar,
            Path classes,
            GeneratedSource source,
            List<Path> ownLibraries,
            Predicate<String> isStorm,
            Set<String> namedClasses)
            throws IOException {
        List<Path> builtInLibraries = InstalledLibrary.jars(source.libraries());
        PackageRelocation relocation = new PackageRelocation(
                Stream.concat(ownLibraries.stream(), builtInLibraries.stream()).toList());
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, source.className());
        try (JarOutputStream out =
                new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)), manifest)) {
            out.setLevel(Deflater.BEST_SPEED);
            TopologyJar packing = new TopologyJar(out, relocation);
            packing.entries.add(java.util.jar.JarFile.MANIFEST_NAME);
            String generated = source.className().replace('.', '/') + ".class";
            packing.copy(
                    classes,
                    Optional::of,
                    (entry, bytes) -> relocation.ownClass(bytes, entry.equals(generated) ? namedClasses : Set.of()));
            for (Path library : ownLibraries) {
                packing.copy(
                        library,
                        entry -> nameInJar(library, entry)
                                .or(() -> Optional.of(entry).filter(RUNTIME_METADATA.asMatchPredicate()))
                                .filter(isStorm.negate())
                                // A library's copy of the API may be older than the engine needs.
                                .filter(name -> !name.startsWith("dev/isobar/api/")));
            }
            Set<String> packages = withUsedPackages(source.packages());

            for (Path location : builtIns()) {
                packing.copy(location, entry -> Optional.of(entry).filter(name -> packages.contains(packageOf(name))));
            }
            for (Path library : builtInLibraries) {
                packing.copy(library, entry -> nameInJar(library, entry));
            }
            for (Map.Entry<String, Path> file : source.inputFiles().entrySet()) {
                packing.add(file.getKey(), file.getValue());
            }
            for (Map.Entry<String, String> service : packing.services.entrySet()) {
                out.putNextEntry(new JarEntry(service.getKey()));
                out.write(service.getValue().getBytes(UTF_8));
            }
        }
        return relocation.libraries();
    }

    /** These packages and the built-in packages that they use, found by searching the class files for class names. */
    private static Set<String> withUsedPackages(Set<String> packages) throws IOException {
        Map<String, Set<String>> uses = new HashMap<>();
        visitBuiltIns((entry, file) -> BUILT_IN_PACKAGE
                .matcher(entry.endsWith(".class") ? Files.readString(file, StandardCharsets.ISO_8859_1) : "")
                .results()
                .forEach(use -> uses.computeIfAbsent(packageOf(entry), name -> new HashSet<>())
                        .add(use.group(1).replace('/', '.'))));
        // An exported Flux file refers to the package of Drawing.
        Stream<String> always = Stream.of(Probe.class.getPackageName(), Drawing.class.getPackageName());
        return Reachable.from(
                Stream.concat(packages.stream(), always), name -> uses.getOrDefault(name, Set.of()).stream());
    }

    private static Optional<String> nameInJar(Path library, String entry) {
        return LICENCE.matcher(entry).matches()
                ? Optional.of(entry.replace("META-INF/", "META-INF/licenses/" + library.getFileName() + "/"))
                : Optional.of(entry)
                        .filter(name -> name.startsWith(SERVICES)
                                || (!name.startsWith("META-INF/") && !name.equals("module-info.class")));
    }

    /** Copies files from a folder or jar. {@code naming} gives the entry name for each, or empty to skip it. */
    private void copy(Path location, Function<String, Optional<String>> naming) throws IOException {
        copy(location, naming, (entry, bytes) -> relocation.libraryClass(bytes));
    }

    private void copy(Path location, Function<String, Optional<String>> naming, ClassRewriter classes)
            throws IOException {
        visit(location, (entry, file) -> {
            Optional<String> name = naming.apply(entry).map(relocation::entry);
            if (name.isPresent() && !entry.endsWith(".class")) {
                add(name.get(), file);
            } else if (name.isPresent() && entries.add(name.get())) {
                out.putNextEntry(new JarEntry(name.get()));
                out.write(rewritten(entry, file, location, classes));
            }
        });
    }

    private static byte[] rewritten(String entry, Path classFile, Path location, ClassRewriter classes)
            throws IOException {
        byte[] bytes = Files.readAllBytes(classFile);
        try {
            return classes.rewrite(entry, bytes);
        } catch (IOException e) {
            throw new IOException(entry + " in " + location.getFileName() + " is a damaged class file: " + e, e);
        }
    }

    /** Takes a file, and its path in its jar or folder. */
    public interface Visitor {
        void visit(String entry, Path file) throws IOException;
    }

    /** Visits the files of a jar or a folder, in order. */
    public static void visit(Path location, Visitor visitor) throws IOException {
        try (FileSystem zip = Files.isDirectory(location) ? null : FileSystems.newFileSystem(location)) {
            Path root = zip == null ? location : zip.getPath("/");
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    visitor.visit(root.relativize(file).toString().replace(File.separatorChar, '/'), file);
                }
            }
        }
    }

    /** Of two files with one name the first stays, as on a class path. */
    private void add(String name, Path file) throws IOException {
        if (name.startsWith(SERVICES)) {
            services.merge(
                    SERVICES + relocation.classNames(name.substring(SERVICES.length())),
                    relocation.classNames(Files.readString(file).replaceAll("(?m)^\\h+", "")) + "\n",
                    String::concat);
        } else if (entries.add(name)) {
            out.putNextEntry(new JarEntry(name));
            Files.copy(file, out);
        }
    }

    private static String packageOf(String entry) {
        return entry.substring(0, Math.max(0, entry.lastIndexOf('/'))).replace('/', '.');
    }

    /** The jar or folder on Isobar's class path that has this class. */
    public static Path homeOf(String className) throws IOException {
        try {
            return ClassPaths.homeOf(Class.forName(className, false, TopologyJar.class.getClassLoader()));
        } catch (ClassNotFoundException e) {
            throw new IOException("This installation lacks the library that holds " + className);
        }
    }
}
