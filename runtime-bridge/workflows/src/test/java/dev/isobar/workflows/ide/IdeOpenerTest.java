package dev.isobar.workflows.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.process.SearchPath;
import dev.isobar.compiler.project.ProjectCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class IdeOpenerTest {
    @TempDir
    Path root;

    private Path project;
    private IdeOpener opener;

    @BeforeEach
    void create() throws IOException {
        project = Files.createDirectory(root.resolve("my $(project); & 'more'"));
        Files.writeString(project.resolve("a.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: word, type: string}]}}
                  tidy: {type: java-step, inputs: [{from: in}], properties: {class: x.Tidy}}
                """);
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java/x")).resolve("Tidy.java"),
                "package x; public abstract class Tidy extends TidyBase {}");
        opener = new IdeOpener(
                ProjectCode.ofThisUser(List.of()),
                root.resolve("home/ide.txt"),
                new SearchPath(List.of(root.toString())));
    }

    private void install(String name, String script) throws IOException {
        assertThat(Files.writeString(root.resolve(name), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    @Test
    void theIdeGetsTheFolderAsOneArgumentWithAllThatItNeedsInPlace() throws Exception {
        install("idea.sh", "printf '%s\\n' \"$@\" > \"$0.arguments\"");
        Files.writeString(project.resolve("pom.xml"), """
                <project><modelVersion>4.0.0</modelVersion><groupId>mine</groupId><artifactId>a</artifactId><version>1</version></project>""");

        opener.open(project, List.of("idea", "no splash"));

        Path arguments = root.resolve("idea.sh.arguments");
        for (int waited = 0; waited < 600 && !(Files.exists(arguments) && Files.size(arguments) > 0); waited++) {
            Thread.sleep(100);
        }
        assertThat(Files.readAllLines(arguments)).containsExactly("no splash", project.toString());
        assertThat(opener.lastCommand()).containsExactly("idea", "no splash");
        assertThat(project.resolve("src/main/java/x/TidyBase.java")).content().contains("String word()");
        assertThat(project.resolve("lib/isobar-api.jar")).exists();
        String pom = Files.readString(project.resolve("pom.xml"));
        assertThat(pom).contains("<groupId>mine</groupId>", "storm-client", "lib/isobar-api.jar");
        opener.prepare(project);
        assertThat(project.resolve("pom.xml")).hasContent(pom);
    }

    @Test
    void aMissingProgramOrABatchFileIsRefusedAndNotRemembered() throws Exception {
        install("zed.bat", "");

        assertThatThrownBy(() -> opener.open(project, List.of("nowhere")))
                .hasMessageStartingWith("Cannot find nowhere");
        assertThatThrownBy(() -> opener.open(project, List.of("zed"))).hasMessageContaining("is a batch file");
        assertThat(opener.lastCommand()).isEmpty();
    }
}
