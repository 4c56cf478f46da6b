package dev.isobar.compiler.connection;

import dev.isobar.compiler.generate.ServiceSource;
import dev.isobar.compiler.jar.InstalledLibrary;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.CoreLibraries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The classes with which a child JVM contacts cards' services. */
final class ServiceClassPath {
    private ServiceClassPath() {}

    /** Compiles a {@link ServiceSource} for these cards into a folder, and returns the class path that runs it. */
    static List<Path> compile(
            ProjectCode code, CheckedTopology checked, List<CheckedComponent> cards, String source, Path folder)
            throws IOException, InterruptedException {
        List<Path> all = of(code, checked, cards, folder);
        Javac.compile(ServiceSource.CLASS_NAME, source, all, folder);
        return all;
    }

    /** It has the project's {@code provided} libraries too, which stand for a driver that is installed on the workers. */
    private static List<Path> of(ProjectCode code, CheckedTopology checked, List<CheckedComponent> cards, Path compiled)
            throws IOException {
        List<Path> all = new ArrayList<>(code.storm());
        if (cards.stream()
                .anyMatch(card -> card.type()
                        .service()
                        .filter(service -> service.needsProjectLibraries(card.values()))
                        .isPresent())) {
            all.addAll(code.libraries()
                    .resolve(checked.bindings().project(), LibraryResolver.FetchPolicy.FETCH)
                    .visible());
        }
        all.add(compiled);
        all.addAll(TopologyJar.builtIns());
        all.add(InstalledLibrary.of(CoreLibraries.JSON).jar());
        all.addAll(InstalledLibrary.jars(cards.stream()
                .flatMap(card -> card.type().libraries(card.values()).stream())
                .toList()));
        return all;
    }
}
