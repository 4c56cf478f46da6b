package dev.isobar.compiler.assist;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import dev.isobar.compiler.javac.TypedUnit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The names of the classes that code could import. It reads only the lists of files in the JDK and in jars. */
final class ClassNames {
    private static final int MOST_JARS = 2_000;
    private static final Pattern TOP_LEVEL = Pattern.compile("((?:\\w+/)+[^/$-]+)\\.class");

    /** Where several classes have one name, that of an earlier pattern is the likelier. */
    private static final List<Pattern> LIKELY = Stream.of(
                    "java\\.(lang|math|io|net|text|time(\\.\\w+)?|nio\\.(file|charset)|util(\\.(function|regex|stream|concurrent(\\.\\w+)?))?)",
                    "dev\\.isobar\\.api.*",
                    "org\\.apache\\.storm(\\.(tuple|task|topology.*|spout|windowing|state|utils))?|org\\.slf4j",
                    "(?!javax?\\.(awt|swing)).*")
            .map(Pattern::compile)
            .toList();

    record ClassName(String packageName, String simple, boolean isOwn) {
        static ClassName of(String qualified, boolean isOwn) {
            int dot = qualified.lastIndexOf('.');
            return new ClassName(
                    qualified.substring(0, Math.max(0, dot)).intern(), qualified.substring(dot + 1), isOwn);
        }

        String qualified() {
            return packageName.isEmpty() ? simple : packageName + "." + simple;
        }

        /** Lower is likelier. */
        int rank() {
            return isOwn
                    ? -1
                    : (int) LIKELY.stream()
                            .takeWhile(pattern -> !pattern.matcher(packageName).matches())
                            .count();
        }

        /** Whether the file may use it. The class is also absent if it is newer than the Java that is compiled for. */
        boolean isUsableIn(TypedUnit unit) {
            TypeElement type = unit.task().getElements().getTypeElement(qualified());
            return type != null
                    && (type.getModifiers().contains(Modifier.PUBLIC)
                            || packageName.equals(ImportLines.packageOf(unit)));
        }
    }

    private record Listed(FileTime changed, List<ClassName> classes) {}

    private final Map<Path, Listed> jars = new HashMap<>();
    private List<ClassName> jdk = List.of();

    synchronized List<ClassName> in(TypedUnit unit) {
        List<ClassName> all = new ArrayList<>();
        for (CompilationUnitTree file : unit.all()) {
            String prefix = file.getPackageName() == null ? "" : file.getPackageName() + ".";
            file.getTypeDecls().stream()
                    .filter(ClassTree.class::isInstance)
                    .forEach(type -> all.add(ClassName.of(prefix + ((ClassTree) type).getSimpleName(), true)));
        }
        try {
            all.addAll(ofJdk());
            for (Path entry : unit.classPath()) {
                all.addAll(of(entry));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    private List<ClassName> ofJdk() throws IOException {
        if (jdk.isEmpty()) {
            List<ClassName> found = new ArrayList<>();
            for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
                Set<String> exported = module.descriptor().exports().stream()
                        .filter(export ->
                                !export.isQualified() && export.source().startsWith("java"))
                        .map(ModuleDescriptor.Exports::source)
                        .collect(toSet());
                if (!exported.isEmpty()) {
                    try (ModuleReader reader = module.open()) {
                        classes(reader.list()).stream()
                                .filter(name -> exported.contains(name.packageName()))
                                .forEach(found::add);
                    }
                }
            }
            jdk = found;
        }
        return jdk;
    }

    private List<ClassName> of(Path entry) throws IOException {
        FileTime changed = Files.getLastModifiedTime(entry);
        Listed known = jars.get(entry);
        if (known == null || !known.changed().equals(changed)) {
            if (jars.size() > MOST_JARS) {
                jars.clear();
            }
            known = new Listed(changed, list(entry));
            jars.put(entry, known);
        }
        return known.classes();
    }

    private static List<ClassName> list(Path entry) throws IOException {
        if (Files.isDirectory(entry)) {
            try (Stream<Path> files = Files.walk(entry)) {
                return classes(
                        files.map(file -> entry.relativize(file).toString().replace('\\', '/')));
            }
        }
        try (ZipFile jar = new ZipFile(entry.toFile())) {
            return classes(jar.stream().map(ZipEntry::getName));
        }
    }

    /** A library's shaded copies of others are its own affair. */
    private static List<ClassName> classes(Stream<String> files) {
        return files.filter(file -> !file.contains("/shade"))
                .map(TOP_LEVEL::matcher)
                .filter(Matcher::matches)
                .map(file -> ClassName.of(file.group(1).replace('/', '.'), false))
                .toList();
    }
}
