package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Executable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Isobar's code in a worker is compiled against one Storm, and must find all that it calls in older ones. */
class WorkerLinkageTest {
    private static final List<JavaAccess<?>> CALLS = new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .withImportOption(location -> !location.contains("-tests.jar"))
                    .importPackages("dev.isobar.api", "dev.isobar.engine", "dev.isobar.components")
                    .stream()
                    .flatMap(type -> type.getAccessesFromSelf().stream())
                    .filter(
                            call -> call.getTargetOwner()
                                    .getName()
                                    .matches(
                                            "(org\\.apache\\.(storm|logging)|org\\.slf4j|com\\.(codahale|esotericsoftware))\\..*"))
                    .toList();

    @ParameterizedTest
    @ValueSource(strings = {"2.4.0", "2.6.4"})
    void everyCallIntoStormAndItsLibrariesExistsIn(String version) throws Exception {
        List<URL> jars = new ArrayList<>();
        for (Path jar : new StormRelease(version).workerJars()) {
            jars.add(jar.toUri().toURL());
        }
        try (URLClassLoader worker =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThat(CALLS).hasSizeGreaterThan(100);
            assertThat(CALLS.stream()
                            .filter(call -> !exists(call.getTarget(), worker))
                            .map(JavaAccess::getDescription))
                    .isEmpty();
        }
    }

    private static boolean exists(AccessTarget target, ClassLoader worker) {
        try {
            return withSupertypes(worker.loadClass(target.getOwner().getName()))
                    .anyMatch(type -> declares(type, target));
        } catch (ClassNotFoundException lacking) {
            return false;
        }
    }

    private static Stream<Class<?>> withSupertypes(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.<Class<?>>concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .flatMap(WorkerLinkageTest::withSupertypes));
    }

    private static boolean declares(Class<?> type, AccessTarget target) {
        if (!(target instanceof CodeUnitAccessTarget called)) {
            return Stream.of(type.getDeclaredFields())
                    .anyMatch(field -> field.getName().equals(target.getName()));
        }
        Stream<? extends Executable> candidates = called.getName().equals("<init>")
                ? Stream.of(type.getDeclaredConstructors())
                : Stream.of(type.getDeclaredMethods())
                        .filter(method -> method.getName().equals(called.getName())
                                && method.getReturnType()
                                        .getName()
                                        .equals(called.getRawReturnType().getName()));
        List<String> parameters =
                called.getRawParameterTypes().stream().map(JavaClass::getName).toList();
        return candidates.anyMatch(one ->
                Stream.of(one.getParameterTypes()).map(Class::getName).toList().equals(parameters));
    }
}
