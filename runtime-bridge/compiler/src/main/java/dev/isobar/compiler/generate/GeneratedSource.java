package dev.isobar.compiler.generate;

import dev.isobar.model.declaration.MavenArtifact;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A topology's Java, and what it needs beside it in the jar.
 *
 * @param className with its package
 * @param packages the packages of built-in components that it uses
 * @param libraries those that its built-in components and its state store need
 * @param inputFiles the files that travel in the jar, by entry name
 * @param workerPaths the files that the workers must find or make on their own disks
 * @param factories by component, the method that makes it
 * @param parameters those that a Maven export can take as arguments
 */
public record GeneratedSource(
        String className,
        String text,
        Set<String> packages,
        Set<MavenArtifact> libraries,
        Map<String, Path> inputFiles,
        List<Path> workerPaths,
        Map<String, String> factories,
        List<ExportParameter> parameters) {

    public String fileName() {
        return className.substring(className.lastIndexOf('.') + 1) + ".java";
    }
}
