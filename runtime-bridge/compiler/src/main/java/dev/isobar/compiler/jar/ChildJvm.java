package dev.isobar.compiler.jar;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A JVM for a short job that must not run inside Isobar's. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Its standard error is joined to its standard output. */
    public static ProcessBuilder of(List<Path> classPath, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                // Makes the JDK name the fields that lead to a value which is not serializable.
                "-Dsun.io.serialization.extendedDebugInfo=true",
                "-Dsun.stderr.encoding=UTF-8",
                "-cp",
                Stream.concat(classPath.stream(), Stream.of(TopologyJar.homeOf(main)))
                        .map(Path::toString)
                        .collect(joining(File.pathSeparator)),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
