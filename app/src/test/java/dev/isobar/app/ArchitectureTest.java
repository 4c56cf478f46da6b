package dev.isobar.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.isobar.workflows.Workflows;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the lines that docs/architecture.md draws. Package names follow {@code dev.isobar}. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.isobar");

    /** The probe and the runtime of Flux exports keep the package names that running topologies have in their configs. */
    private static String moduleOf(JavaClass type) {
        String name = type.getPackageName().replaceFirst("^dev\\.isobar\\.", "");
        return name.startsWith("components.probe")
                ? "probe"
                : name.startsWith("components.flux") ? "engine" : name.replaceFirst("\\..*", "");
    }

    /** Empty outside the app, and {@code main} for its root package. */
    private static String wingOf(JavaClass type) {
        String name = type.getPackageName();
        return name.equals("dev.isobar.app")
                ? "main"
                : name.startsWith("dev.isobar.app.") ? name.split("\\.", -1)[3] : "";
    }

    @ParameterizedTest
    @CsvSource({
        "api,",
        "probe,",
        "model, api",
        "engine, api probe",
        "components, api probe engine",
        "cluster, api probe",
        "sandbox, api probe cluster",
        "compiler, api probe engine components model",
        "workflows, api probe engine components model compiler cluster sandbox"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String below) {
        assertThat(uses(module, ArchitectureTest::moduleOf, below)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "kit,",
        "logging,",
        "canvas, kit",
        "design, kit canvas",
        "operate, kit canvas",
        "shell, kit canvas design operate"
    })
    void aWingOfTheWindowUsesOnlyThoseBelowIt(String wing, String below) {
        assertThat(uses(wing, ArchitectureTest::wingOf, below)).isEmpty();
    }

    @Test
    void theCommandLineUsesTheWindowOnlyToDrawAPng() {
        assertThat(uses("cli", ArchitectureTest::wingOf, null)).containsExactly("ExportCommand uses Offscreen");
    }

    @Test
    void noPackagesDependOnOneAnotherInCirclesAtAnyDepth() {
        slices().matching("dev.isobar.(**)").should().beFreeOfCycles().check(CODE);
        slices().matching("dev.isobar.(*).(*)..").should().beFreeOfCycles().check(CODE);
        slices().matching("dev.isobar.(*).(*).(*)..").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void onlyTheFrontsWiringHoldsAllTheWorkflows() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.isobar.workflows", "dev.isobar.app.cli", "dev.isobar.app.shell")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Workflows.class)
                .check(CODE);
    }

    @Test
    void theFrontsChangeAClusterAndMarkItsHistoryOnlyThroughWorkflows() {
        assertThat(CODE.stream()
                        .filter(type -> !wingOf(type).isEmpty())
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(call -> (call.getTargetOwner().getSimpleName() + "." + call.getName())
                                        .matches(
                                                "(Cluster|Deployer)\\.(submit|kill|activate|deactivate|rebalance|setLogLevel)|HistoryEvent\\.own")
                                && !call.getTarget().getFullName().endsWith(".own()"))
                        .map(Object::toString))
                .isEmpty();
    }

    @Test
    void onlyTheCatalogKnowsTheBuiltInTypes() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.isobar.model.catalog..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.isobar.model.catalog.*..")
                .check(CODE);
    }

    @Test
    void theApiTheModelTheWorkflowsAndTheAppDoNotKnowStorm() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.isobar.api..", "dev.isobar.model..", "dev.isobar.workflows..", "dev.isobar.app..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.storm..")
                .check(CODE);
    }

    /** A preview runs on the topology's jar, which has only the built-in components that the drawing uses. */
    @Test
    void aPreviewsJvmNamesNoBuiltInComponent() {
        assertThat(CODE.stream()
                        .filter(type -> type.getPackageName().equals("dev.isobar.compiler.preview.jvm"))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(use -> moduleOf(use.getTargetClass())))
                .contains("api")
                .doesNotContain("components");
    }

    @Test
    void onlyTheWindowKnowsJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.isobar.app..")
                .or()
                .resideInAnyPackage("dev.isobar.app.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CODE);
    }

    @Test
    void onlyTheCommandLineKnowsPicocli() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.isobar.app.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CODE);
    }

    @Test
    void theAppReadsNoJsonTrees() {
        noClasses()
                .that()
                .resideInAPackage("dev.isobar.app..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo("com.fasterxml.jackson.databind.JsonNode")
                .check(CODE);
    }

    @Test
    void thereIsNoStaticMutableState() {
        fields().that()
                .areStatic()
                .and()
                .haveNameNotMatching(".*\\$.*")
                .should()
                .beFinal()
                .check(CODE);
    }

    @Test
    void aNameStandsForOneClass() {
        assertThat(CODE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    /** What the classes of one part use of Isobar's other parts, beyond the {@code allowed} ones. */
    private static List<String> uses(String part, Function<JavaClass, String> partOf, String allowed) {
        List<String> known = List.of((part + " " + Objects.toString(allowed, "") + " ").split(" ", -1));
        List<JavaClass> members =
                CODE.stream().filter(type -> partOf.apply(type).equals(part)).toList();
        assertThat(members).isNotEmpty();
        return members.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("dev.isobar.")
                        && !known.contains(partOf.apply(use.getTargetClass())))
                .map(use -> use.getOriginClass().getSimpleName() + " uses "
                        + use.getTargetClass().getSimpleName())
                .distinct()
                .toList();
    }
}
