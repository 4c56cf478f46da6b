package dev.isobar.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.isobar");

    @Test
    void dataFlowsOneWayThroughTheModules() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("model")
                .definedBy("dev.isobar.model..")
                .layer("components")
                .definedBy("dev.isobar.api..", "dev.isobar.engine..", "dev.isobar.components..")
                .layer("compiler")
                .definedBy("dev.isobar.compiler..")
                .layer("cluster")
                .definedBy("dev.isobar.cluster..")
                .layer("sandbox")
                .definedBy("dev.isobar.sandbox..")
                .layer("workflows")
                .definedBy("dev.isobar.workflows..")
                .layer("app")
                .definedBy("dev.isobar.app..")
                .whereLayer("model")
                .mayNotAccessAnyLayer()
                .whereLayer("components")
                .mayNotAccessAnyLayer()
                .whereLayer("cluster")
                .mayNotAccessAnyLayer()
                .whereLayer("compiler")
                .mayOnlyAccessLayers("model", "components")
                .whereLayer("sandbox")
                .mayOnlyAccessLayers("cluster")
                .whereLayer("workflows")
                .mayOnlyAccessLayers("model", "components", "compiler", "cluster", "sandbox")
                .check(CODE);
    }

    @Test
    void theModelTheWorkflowsAndTheAppDoNotKnowStorm() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.isobar.model..", "dev.isobar.workflows..", "dev.isobar.app..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.storm..")
                .check(CODE);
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
    void featuresDoNotDependOnOneAnotherInCircles() {
        slices().matching("dev.isobar.(app|model|components|compiler).(*)..")
                .should()
                .beFreeOfCycles()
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
}
