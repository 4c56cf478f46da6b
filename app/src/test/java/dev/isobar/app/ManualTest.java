package dev.isobar.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The links between the README, the manual's pages and the samples. */
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#]*)#?([^)]*)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
    private static final Pattern CODE = Pattern.compile("(?s)```.*?```");

    /** With no anchor, it is empty. */
    private record Link(Path page, Path target, String anchor) {}

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Link> broken = new ArrayList<>();
        for (Link link : links()) {
            if (!Files.exists(link.target())
                    || !(link.anchor().isEmpty() || anchorsOf(link.target()).contains(link.anchor()))) {
                broken.add(link);
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPageAndEveryPictureIsShown() throws IOException {
        List<Link> links = links();
        assertThat(links.stream()
                        .filter(link -> link.page().equals(ROOT.resolve("README.md")))
                        .map(Link::target))
                .containsAll(files("docs", ".md"));
        assertThat(links.stream().map(Link::target)).containsAll(files("docs", ".png"));
    }

    private static List<Link> links() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")));
        pages.addAll(files("docs", ".md"));
        pages.addAll(files("samples", "README.md"));
        List<Link> links = new ArrayList<>();
        for (Path page : pages) {
            for (MatchResult link : LINK.matcher(prose(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                links.add(new Link(page, target.normalize(), link.group(2)));
            }
        }
        return links;
    }

    /** As GitHub makes them. */
    private static List<String> anchorsOf(Path page) throws IOException {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return CODE.matcher(Files.readString(page)).replaceAll("");
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }
}
