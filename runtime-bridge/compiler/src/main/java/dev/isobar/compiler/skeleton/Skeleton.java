package dev.isobar.compiler.skeleton;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The files of one card or grouping.
 *
 * @param file the user's, which is written once
 * @param base the name by which that file uses its typed base
 * @param generated the base first
 */
public record Skeleton(Path file, String start, String base, List<GeneratedFile> generated) {
    /** Empty for a card whose class or script is not named yet, or is in a language that has no skeletons. */
    public static Optional<Skeleton> of(CheckedTopology checked, CheckedComponent card) {
        return of(checked, card, () -> SkeletonStreams.of(checked, card));
    }

    static Optional<Skeleton> of(CheckedTopology checked, CheckedComponent card, Supplier<SkeletonStreams> typedFor) {
        Optional<Path> code = new ProjectLayout(checked.bindings().project()).codeOf(card.type(), card.values());
        if (card.type().origin() == CodeOrigin.JAVA_CLASS) {
            SkeletonStreams streams = typedFor.get();
            return code.map(file -> new JavaSkeleton(
                            file, card.values().text(Recipe.CLASS).strip()))
                    .map(java -> card.isRaw()
                            ? java.component((JavaType) card.type(), streams)
                            : new HostedSkeleton(java, card.type(), card.values(), streams).write());
        }
        return code.filter(file -> String.valueOf(file.getFileName()).matches("[A-Za-z]\\w*\\.\\w+"))
                .flatMap(file -> ScriptLanguage.of(file.toString())
                        .map(language ->
                                ScriptSkeleton.in(language).write(file, card.role() == Role.SOURCE, typedFor.get())));
    }

    /** Empty unless the wire has a custom grouping with a class name. */
    public static Optional<Skeleton> of(CheckedTopology checked, Wire wire) {
        return Optional.of(wire.grouping().className())
                .filter(Recipe::isClassName)
                .map(name -> new JavaSkeleton(
                                new ProjectLayout(checked.bindings().project()).sourceOf(name), name)
                        .grouping(checked.schema(wire).orElse(Schema.EMPTY)));
    }

    /** Such as {@code WordSplit} for {@code word-split}. */
    public static String pascalCase(String name) {
        return Stream.of(name.split("[^A-Za-z0-9]+", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining());
    }

    /** Writes the files. It refuses to replace any that are the user's. */
    public void create() throws IOException {
        for (GeneratedFile part : generated) {
            if (GeneratedFile.stateOf(part.path()) == GeneratedFile.State.FOREIGN) {
                throw new IOException(part.path() + " is in the way. Choose another name");
            }
        }
        if (Files.exists(file)) {
            throw new IOException(file + " exists already. Choose another name");
        }
        for (GeneratedFile part : generated) {
            part.refresh();
        }
        Files.writeString(file, start, StandardOpenOption.CREATE_NEW);
    }

    /** Whether it is built on Isobar's API. */
    public boolean usesApi() {
        return generated.get(0).body().contains("dev.isobar.api.");
    }

    /** Whether the user's file is there, and builds on a base that is Isobar's to write. */
    boolean isInUse() throws IOException {
        GeneratedFile.State state = GeneratedFile.stateOf(generated.get(0).path());
        if (state == GeneratedFile.State.FOREIGN || !Files.isRegularFile(file)) {
            return false;
        }
        // A qualified name or an import means that the class extends another class of the base's name.
        String text = GeneratedFile.read(file);
        return text.contains(base) && !(file.toString().endsWith(".java") && text.contains("." + base));
    }
}
