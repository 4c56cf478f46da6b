package dev.isobar.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.process.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MavenSettingsTest {
    @TempDir
    Path root;

    private Path write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        return Files.writeString(root.resolve(file), text);
    }

    /** As Apache and Debian lay Maven out, and as Homebrew does. */
    @ParameterizedTest
    @ValueSource(strings = {"maven/conf/settings.xml", "maven/libexec/conf/settings.xml"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It makes a symbolic link")
    void theGlobalFileIsFoundThroughTheLinkOnThePath(String place) throws IOException {
        Path settings = write(place, "<settings/>");
        Path mvn = write("maven/bin/mvn", "");
        assertThat(mvn.toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(Files.createDirectory(root.resolve("bin")).resolve("mvn"), mvn);

        assertThat(new MavenSettings(
                                root.resolve("none.xml"),
                                new SearchPath(List.of(root.resolve("bin").toString())),
                                Map.of())
                        .global())
                .contains(settings.toRealPath());
    }

    @Test
    void theGlobalMirrorServesALibraryIntoTheUsersRepository() throws IOException {
        write(
                "maven/conf/settings.xml",
                "<settings><mirrors><mirror><id>company</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors></settings>"
                        .formatted(root.resolve("mirror").toUri()));
        Path own = write("settings.xml", """
                <settings><localRepository>%s</localRepository><activeProfiles><activeProfile>no-network</activeProfile></activeProfiles>
                <profiles><profile><id>no-network</id><repositories>
                  <repository><id>central</id><url>%s</url></repository>
                </repositories></profile></profiles></settings>""".formatted(
                        root.resolve("fetched"), root.resolve("empty").toUri()));
        write(
                "mirror/acme/tool/1/tool-1.pom",
                "<project><modelVersion>4.0.0</modelVersion><groupId>acme</groupId><artifactId>tool</artifactId><version>1</version></project>");
        new ZipOutputStream(Files.newOutputStream(root.resolve("mirror/acme/tool/1/tool-1.jar"))).close();
        Path project = Files.createDirectory(root.resolve("project"));

        new LibraryResolver(new MavenSettings(
                        own,
                        new SearchPath(List.of()),
                        Map.of("MAVEN_HOME", root.resolve("maven").toString())))
                .add(project, "acme:tool:1");

        assertThat(root.resolve("fetched/acme/tool/1/tool-1.jar")).exists();
    }
}
