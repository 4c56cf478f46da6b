package dev.isobar.compiler.library;

import java.nio.file.Path;
import java.util.List;

/**
 * The jars of a project's pom.xml, without Storm.
 *
 * @param visible what the project's code compiles against
 * @param packed what goes into a topology's jar
 * @param named the direct dependencies
 */
public record Libraries(List<Path> visible, List<Path> packed, List<Path> named) {
    public static final Libraries NONE = new Libraries(List.of(), List.of(), List.of());
}
