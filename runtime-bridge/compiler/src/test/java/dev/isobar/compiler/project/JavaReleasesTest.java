package dev.isobar.compiler.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.library.LibraryResolver.FetchPolicy;
import dev.isobar.compiler.library.Pom;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaReleasesTest {
    private static final int OWN = Runtime.version().feature();

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void makeProject() throws IOException {
        project = new TestProject(root);
    }

    private List<String> onJava17(CheckedTopology checked) throws InterruptedException {
        return project
                .code
                .forWorkersOn(new WorkerJava(17, "The workers have Java 17."))
                .inspect(checked, WorkerLocation.ELSEWHERE, FetchPolicy.LOCAL_ONLY)
                .problems()
                .stream()
                .map(Problem::sentence)
                .toList();
    }

    @Test
    void aLibraryForANewerJavaIsNamedWithWhatToDo() throws Exception {
        Path jar = project.jar(root.resolve("crawler.jar"), Map.of("x/A.java", TestProject.bolt("A", "")));
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            byte[] bytes = Files.readAllBytes(zip.getPath("x/A.class"));
            bytes[7] = (byte) (44 + OWN + 8);
            Files.write(zip.getPath("x/A.class"), bytes);
        }
        project.code.libraries().addJar(project.folder, jar);
        CheckedTopology checked = project.drawBolt("class: x.A");
        String message = "The library crawler.jar needs Java " + (OWN + 8) + ". Isobar runs on Java " + OWN
                + ". Point JAVA_HOME";

        assertThat(project.problems(checked)).singleElement().asString().contains(message);
        assertThatThrownBy(() -> project.build(checked)).hasMessageContaining(message);
        assertThat(new ComponentFinder(project.code).find(project.folder)).isEmpty();
    }

    @Test
    void newerLanguageIsRefusedAtItsLineWithTheRelease() throws Exception {
        project.write(
                "src/main/java/x/A.java",
                TestProject.bolt("A", "int f(Object o) { return switch (o) { case String s -> 1; default -> 0; }; }"));

        assertThat(onJava17(project.drawBolt("class: x.A")))
                .first()
                .asString()
                .contains(
                        "A.java:2",
                        "The code is compiled for Java 17. ",
                        OWN == 17 ? "Isobar runs on Java 17" : "The workers have Java 17")
                .doesNotContain("--enable-preview");
    }

    @Test
    void aPomThatAsksForANewerJavaExplainsAnyError() throws Exception {
        project.write("src/main/java/x/A.java", TestProject.bolt("A", "Object f() { return List.of(1).getFirst(); }"));
        project.write("pom.xml", Pom.of(project.folder).text().replace(">17<", ">25<"));

        assertThat(onJava17(project.drawBolt("class: x.A")))
                .singleElement()
                .asString()
                .contains("getFirst", "compiled for Java 17, and pom.xml asks for 25");
    }
}
