package dev.isobar.compiler.skeleton;

import dev.isobar.model.Place;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The typed base classes that a drawing's own code extends, generated from the drawing as it is now. */
public record BaseClasses(List<GeneratedFile> files, List<Problem> problems) {
    public static BaseClasses of(CheckedTopology checked) throws IOException {
        Map<Path, GeneratedFile> files = new LinkedHashMap<>();
        List<Problem> problems = new ArrayList<>();
        List<SkeletonUse> uses = SkeletonUse.in(checked);
        for (SkeletonUse use : uses) {
            Skeleton skeleton = use.skeleton();
            lackedField(use, uses).ifPresent(problems::add);
            for (GeneratedFile file : skeleton.generated()) {
                GeneratedFile.State state = GeneratedFile.stateOf(file.path());
                GeneratedFile earlier =
                        state == GeneratedFile.State.FOREIGN ? file : files.putIfAbsent(file.path(), file);
                if (earlier == null && state == GeneratedFile.State.EDITED) {
                    problems.add(Problem.error(
                            new Place.InFile(file.path(), 1),
                            "This generated file has been edited, so it cannot follow the drawing. Move your changes to "
                                    + skeleton.file().getFileName()
                                    + " and delete it, or remove this line to make it yours"));
                } else if (earlier != null && !earlier.equals(file)) {
                    problems.add(Problem.error(
                            use.place(),
                            skeleton.file().getFileName() + " is also used with other "
                                    + (use.place() instanceof Place.AtWire ? "fields" : "streams or properties")
                                    + ", and its base can be typed for only one use"));
                }
            }
        }
        return new BaseClasses(List.copyOf(files.values()), problems);
    }

    /** Says why the base has no getter for a field that reaches another card with the same code. */
    private static Optional<Problem> lackedField(SkeletonUse use, List<SkeletonUse> uses) throws IOException {
        for (SkeletonUse other : use.sharers(uses)) {
            Optional<String> field = use.firstRead(other, theirs -> !use.gets(theirs));
            if (field.isPresent() && other.place() instanceof Place.AtComponent card) {
                return Optional.of(Problem.warning(
                        use.place(),
                        use.skeleton().file().getFileName() + " reads the field " + field.get() + ", which reaches "
                                + card.owner().orElseThrow() + ", and is missing or has another type here. "
                                + "Make the two agree, or give each its own code"));
            }
        }
        return Optional.empty();
    }

    /** In the copy of a project's folder, puts these in the place of the bases that all its topologies share. */
    public void writeInto(Path copy, Path folder) throws IOException {
        for (GeneratedFile file : files) {
            if (file.path().startsWith(folder)) {
                Files.writeString(copy.resolve(folder.relativize(file.path())), file.text());
            }
        }
    }

    public Map<Path, String> texts() {
        return files.stream().collect(Collectors.toMap(GeneratedFile::path, GeneratedFile::text));
    }
}
