package dev.isobar.compiler.skeleton;

import dev.isobar.model.Place;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The typed base classes that a drawing's own code extends, generated from the drawing as it is now. */
public record BaseClasses(List<GeneratedFile> files, List<Problem> problems) {
    public static BaseClasses of(CheckedTopology checked) throws IOException {
        Map<Path, GeneratedFile> files = new LinkedHashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (SkeletonUse use : SkeletonUse.in(checked)) {
            Skeleton skeleton = use.skeleton();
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
                    problems.add(
                            Problem.error(
                                    use.place(),
                                    skeleton.file().getFileName()
                                            + " is also used with other fields or streams, and its base can be typed for only one use"));
                }
            }
        }
        return new BaseClasses(List.copyOf(files.values()), problems);
    }

    public Map<Path, String> texts() {
        return files.stream().collect(Collectors.toMap(GeneratedFile::path, GeneratedFile::text));
    }
}
