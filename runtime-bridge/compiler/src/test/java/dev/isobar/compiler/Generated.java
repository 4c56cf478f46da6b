package dev.isobar.compiler;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.model.check.CheckedTopology;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.apache.storm.Config;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.validation.ConfigValidation;

/** Compiles a drawing and loads it here, since a JVM for each would be slow. Storm's own checks must pass. */
final class Generated {
    interface Use<T> {
        T of(StormTopology topology, ClassLoader classes) throws Exception;
    }

    private Generated() {}

    static <T> T use(CheckedTopology checked, Expressions expressions, Use<T> use) throws Exception {
        List<Path> classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .toList();
        GeneratedSource source = new TopologyCompiler(expressions, ProjectCode.ofThisUser(classPath))
                .generate(checked, WorkerLocation.HERE);
        Path classes = Files.createTempDirectory("isobar-test");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, Generated.class.getClassLoader())) {
            Javac.compile(source.className(), source.text(), classPath, classes);
            Class<?> type = loader.loadClass(source.className());
            StormTopology topology = (StormTopology) type.getMethod("topology").invoke(null);
            StormCommon.validateBasic(topology);
            StormCommon.validateStructure(topology);
            ConfigValidation.validateTopoConf((Config) type.getMethod("config").invoke(null));
            return use.of(topology, loader);
        } finally {
            PathUtils.deleteDirectory(classes);
        }
    }
}
