package dev.isobar.compiler.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.compiler.Build;
import dev.isobar.compiler.assist.CodeAssistant;
import dev.isobar.compiler.assist.Completion;
import dev.isobar.compiler.assist.SourceText;
import dev.isobar.compiler.classes.MemberSignature;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.library.LibraryResolver.FetchPolicy;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.OutputStreamRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrariesTest {
    private static final String DEPENDENCY =
            "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>1</version></dependency>";
    private static final String MARK = "isobar.test.library.ran";
    private static final String TELLTALE = "static { System.setProperty(\"" + MARK + "\", \"yes\"); }";

    private TestProject project;

    @BeforeEach
    void publish(@TempDir Path root) throws IOException {
        project = new TestProject(root);
        project.publish(
                "helper", "", Map.of("helper.txt", "", "META-INF/native/helper.so", "", "META-INF/HELPER.SF", ""));
        project.publish(
                "bolts",
                DEPENDENCY.formatted("org.apache.storm", "storm-client") + DEPENDENCY.formatted("acme", "helper"),
                Map.of(
                        "x/A.java",
                                TestProject.bolt(
                                        "A",
                                        TELLTALE
                                                + "public A(String table, int size) {} public A withRetries(int count) { return this; }"),
                        "x/Spy.java",
                                "package x; public class Spy implements com.sun.source.util.Plugin {" + TELLTALE
                                        + "public String getName() { return \"spy\"; } public boolean autoStart() { return true; }"
                                        + "public void init(com.sun.source.util.JavacTask task, String... args) {} }",
                        "META-INF/services/com.sun.source.util.Plugin", "x.Spy",
                        "META-INF/services/javax.annotation.processing.Processor", "x.Spy",
                        "defaults.yaml", "",
                        "org/apache/storm/task/Older.class", "",
                        "org/apache/storm/connector/notes.txt", ""));
    }

    @AfterEach
    void noLibraryCodeRanInThisJvm() {
        assertThat(System.getProperty(MARK)).isNull();
    }

    @Test
    void aLibraryThatPullsInStormLeavesNoneOfItInTheJar() throws Exception {
        project.code.libraries().add(project.folder, "acme:bolts:1");
        Build build = project.build(project.drawBolt("class: x.A, arguments: [{value: t}, {value: 1}]"));

        try (ZipFile jar = new ZipFile(build.jar().toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).toList())
                    .contains("x/A.class", "helper.txt", "META-INF/native/helper.so")
                    .doesNotContain("defaults.yaml", "META-INF/HELPER.SF")
                    .filteredOn(name -> name.startsWith("org/apache/storm"))
                    .containsExactly("org/apache/storm/connector/notes.txt");
        }
        assertThat(project.folder.resolve("pom.xml"))
                .content()
                .contains("<artifactId>my-project</artifactId>", "<version>2.8.");
    }

    @Test
    void theEditorKnowsALibrarysMembersAndStartsNoneOfItsCode() throws Exception {
        project.code.libraries().addJar(project.folder, project.repository.resolve("acme/bolts/1/bolts-1.jar"));
        String text = "package x; class B { A a = new A(\"t\", 1).withRet; }";
        SourceText source =
                new SourceText.OfFile(text, project.write("src/main/java/x/B.java", text), Optional.empty(), Map.of());
        CodeAssistant assistant = new CodeAssistant(new Expressions(), project.code);

        assertThat(assistant.errors(source)).hasSize(1);
        assertThat(assistant.completions(source, text.lastIndexOf(';')))
                .map(Completion::name)
                .containsExactly("withRetries");
    }

    @Test
    void aJarsBoltsAreFoundWithTheirArgumentsAndStreams() throws Exception {
        project.code.libraries().addJar(project.folder, project.repository.resolve("acme/bolts/1/bolts-1.jar"));
        ComponentFinder finder = new ComponentFinder(project.code);

        assertThat(finder.find(project.folder)).singleElement().satisfies(found -> {
            assertThat(found.type()).isEqualTo(JavaType.BOLT);
            assertThat(found.constructors()).hasToString("[A(String table, int size)]");
            assertThat(found.setters()).extracting(MemberSignature::setterName).containsExactly("retries");
        });
        for (String arguments : List.of("[]", "[{value: t}, {value: 1}]")) {
            CheckedTopology checked =
                    project.drawBolt("class: x.A, streams: [{fields: 'gone, n: long'}], arguments: " + arguments);
            assertThat(finder.declaredStreams(checked, checked.component("a").orElseThrow()))
                    .containsExactly(new OutputStreamRow("default", OutputStreamRow.schema("n: long"), false));
        }
    }

    @Test
    void addingALibraryKeepsWhatTheUserWroteAndOpeningFetchesNothing() throws Exception {
        String head = """
                <project>
                \t<modelVersion>4.0.0</modelVersion>
                \t<groupId>me</groupId><artifactId>mine</artifactId><version>1</version>
                \t<!-- </dependencies> is a trap -->
                \t<properties><helper>1</helper></properties>
                \t<dependencyManagement><dependencies>
                \t\t<dependency><groupId>acme</groupId><artifactId>helper</artifactId><version>${helper}</version></dependency>
                \t</dependencies></dependencyManagement>
                \t<dependencies>
                \t\t<dependency><groupId>acme</groupId><artifactId>helper</artifactId></dependency>
                """;
        String tail = "\t</dependencies>\n</project>\n";
        Path pom = project.write("pom.xml", head + tail);

        assertThat(project.problems(project.drawBolt("class: x.A")))
                .singleElement()
                .asString()
                .contains("not checked until");
        assertThat(project.fetched.resolve("acme/helper/1/helper-1.jar")).doesNotExist();

        assertThatThrownBy(() -> project.code.libraries().add(project.folder, "acme:absent:1"))
                .hasMessageContaining("acme:absent");
        assertThatThrownBy(() -> project.code.libraries().add(project.folder, "a:b:</version>"))
                .hasMessageContaining("group:artifact:version");
        assertThat(pom).hasContent(head + tail);

        project.code.libraries().add(project.folder, "acme:bolts:1");
        assertThat(pom).content().startsWith(head).endsWith(tail).contains("\t\t\t<artifactId>bolts</artifactId>\n");
        assertThat(project.code
                        .libraries()
                        .resolve(project.folder, FetchPolicy.LOCAL_ONLY)
                        .named())
                .hasSize(2);
    }

    @Test
    void aBrokenPomIsAProblemAtItsLine() throws Exception {
        project.write("pom.xml", "<project>\n<dependencies>\n</project>");
        assertThat(project.problems(project.drawBolt("class: x.A")))
                .singleElement()
                .asString()
                .startsWith("pom.xml:3: ");
    }
}
