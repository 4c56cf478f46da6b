package dev.isobar.compiler.library;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.AtomicFile;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/** The text of a project's pom.xml. An edit inserts lines, and leaves every other character as it was. */
public record Pom(String text) {
    static final String FILE = "pom.xml";

    private static final Pattern COORDINATES = Pattern.compile("(\\w[\\w.-]*):(\\w[\\w.-]*):(\\w[\\w.+-]*)");
    private static final Pattern MARKUP = Pattern.compile(
            "<!--.*?-->|<!\\[CDATA\\[.*?]]>|<\\?.*?\\?>|<(/?)([\\w:.-]+)(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>",
            Pattern.DOTALL);

    private static final String TEMPLATE = """
            <?xml version="1.0" encoding="UTF-8"?>
            <project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                     xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
              <modelVersion>4.0.0</modelVersion>

              <groupId>topologies</groupId>
              <artifactId>%s</artifactId>
              <version>1.0</version>

              <properties>
                <maven.compiler.source>17</maven.compiler.source>
                <maven.compiler.target>17</maven.compiler.target>
                <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
              </properties>

              <dependencies>
                <dependency>
                  <groupId>org.apache.storm</groupId>
                  <artifactId>storm-client</artifactId>
                  <version>%s</version>
                  <scope>provided</scope>
                </dependency>
              </dependencies>
            </project>
            """;

    /** The pom is not well formed. */
    public static final class MalformedException extends IOException {
        private final int line;

        MalformedException(XmlPullParserException cause) {
            super(
                    "pom.xml cannot be read: "
                            + String.valueOf(cause.getMessage()).replaceFirst("(?s) ?\\(position:.*", ""),
                    cause);
            this.line = Math.max(1, cause.getLineNumber());
        }

        public int line() {
            return line;
        }
    }

    /** The project's pom, or else one with which an IDE can compile the project's code. */
    public static Pom of(Path project) throws IOException {
        Path file = project.resolve(FILE);
        String name = String.valueOf(project.toAbsolutePath().normalize().getFileName())
                .replaceAll("[^\\w-]+", "-");
        return new Pom(
                Files.exists(file)
                        ? Files.readString(file)
                        : TEMPLATE.formatted(name, org.apache.storm.utils.VersionInfo.getVersion()));
    }

    /** Writes a pom only where there is none. */
    public static void ensure(Path project) throws IOException {
        if (!Files.exists(project.resolve(FILE))) {
            Files.writeString(project.resolve(FILE), of(project).text(), StandardOpenOption.CREATE_NEW);
        }
    }

    /** Also lists Storm in a pom of the user's that lacks it. Isobar needs no such entry, but an IDE does. */
    public static void ensureStorm(Path project) throws IOException {
        ensure(project);
        Pom pom = of(project);
        Model model = pom.model();
        // A parent may list it, in a version that must not be overridden.
        if (model.getParent() == null
                && model.getDependencies().stream()
                        .noneMatch(one -> "org.apache.storm".equals(one.getGroupId())
                                && String.valueOf(one.getArtifactId()).matches("storm-(client|core|server)"))) {
            List<String> rest = List.of(
                    "<version>" + org.apache.storm.utils.VersionInfo.getVersion() + "</version>",
                    "<scope>provided</scope>");
            AtomicFile.write(
                    project.resolve(FILE),
                    pom.with("org.apache.storm", "storm-client", rest).text());
        }
    }

    public Model model() throws IOException {
        try {
            return new MavenXpp3Reader().read(new StringReader(text.replaceFirst("^\uFEFF", "")));
        } catch (XmlPullParserException e) {
            throw new MalformedException(e);
        }
    }

    /** The Java release that its own properties ask for, if they give a number. */
    public OptionalInt javaRelease() throws IOException {
        Properties properties = model().getProperties();
        return Stream.of("maven.compiler.release", "maven.compiler.source", "java.version")
                .map(key -> properties.getProperty(key, "").strip())
                .filter(release -> release.matches("\\d{1,3}"))
                .mapToInt(Integer::parseInt)
                .findFirst();
    }

    Pom withLibrary(String coordinates) throws IOException {
        Matcher parts = COORDINATES.matcher(coordinates.strip());
        if (!parts.matches()) {
            throw new IOException(
                    "Name a library as group:artifact:version, such as org.apache.storm:storm-jdbc:2.8.3");
        }
        return with(parts.group(1), parts.group(2), List.of("<version>" + parts.group(3) + "</version>"));
    }

    /** {@code jar} is relative to the project, and has only characters that are safe in XML. */
    Pom withJar(String jar) throws IOException {
        return withFile("local", jar.replaceAll("^.*/|\\.jar$", ""), jar);
    }

    Pom withApi() throws IOException {
        return withFile(ApiJar.GROUP, ApiJar.ARTIFACT, ApiJar.PATH);
    }

    private Pom withFile(String group, String artifact, String jar) throws IOException {
        return with(
                group,
                artifact,
                List.of(
                        "<version>1</version>",
                        "<scope>system</scope>",
                        "<systemPath>${project.basedir}/" + jar + "</systemPath>"));
    }

    private Pom with(String group, String artifact, List<String> rest) throws IOException {
        if (model().getDependencies().stream()
                .anyMatch(old -> group.equals(old.getGroupId()) && artifact.equals(old.getArtifactId()))) {
            throw new IOException("pom.xml lists " + group + ":" + artifact + " already. Change its version there");
        }
        String step = Pattern.compile("(?m)^([ \\t]+)<modelVersion")
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("  ");
        String end = text.contains("\r\n") ? "\r\n" : "\n";
        String dependency = Stream.concat(
                        Stream.of("<groupId>" + group + "</groupId>", "<artifactId>" + artifact + "</artifactId>"),
                        rest.stream())
                .map(line -> step.repeat(3) + line + end)
                .collect(joining("", step + step + "<dependency>" + end, step + step + "</dependency>" + end));
        String section = "<dependencies>" + end + dependency + step + "</dependencies>";

        int depth = 0;
        for (Matcher tag = MARKUP.matcher(text); tag.find(); ) {
            if (tag.group(2) == null) {
                continue;
            }
            boolean closes = !tag.group(1).isEmpty();
            boolean empty = tag.group().endsWith("/>");
            depth -= closes ? 1 : 0;
            boolean isList = depth == 1 && tag.group(2).equals("dependencies");
            if (isList && empty) {
                return new Pom(text.substring(0, tag.start()) + section + text.substring(tag.end()));
            }
            if (closes && (isList || depth == 0)) {
                int lineStart = text.lastIndexOf('\n', tag.start()) + 1;
                int at = text.substring(lineStart, tag.start()).isBlank() ? lineStart : tag.start();
                return new Pom(
                        text.substring(0, at) + (isList ? dependency : step + section + end) + text.substring(at));
            }
            depth += closes || empty ? 0 : 1;
        }
        throw new IOException("pom.xml has no </project>");
    }
}
