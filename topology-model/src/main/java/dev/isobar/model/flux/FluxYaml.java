package dev.isobar.model.flux;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Passwords;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.flux.FluxNode.Style;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Reads the text of one Flux file. Flux replaces placeholders before it reads YAML, so many files are not YAML as they
 * stand, so each placeholder is masked with private-use characters until the YAML is parsed.
 */
final class FluxYaml {
    static final int MAX_BYTES = 2 << 20;

    /** Less than a topology file allows, which adds levels of its own. */
    private static final int MAX_DEPTH = 16;

    private static final int MAX_ALIASES = 1_000;
    private static final int COST_OF_A_NODE = 8;
    private static final char OPEN = 0xE000;
    private static final char CLOSE = 0xE001;
    private static final Pattern MASKED = Pattern.compile(OPEN + "(\\d{1,9})" + CLOSE);
    /** What Maven fills in when it copies a resource. No value of YAML may start with its first character. */
    private static final Pattern OF_MAVEN = Pattern.compile("@([A-Za-z][\\w.-]{0,199})@");

    private static final Pattern TO_MASK = Pattern.compile(FluxFilter.PLACEHOLDER + "|" + OF_MAVEN);

    private static final Set<Tag> TYPED = Set.of(Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL);
    private static final Set<Tag> TEXTUAL = Set.of(Tag.STR, Tag.TIMESTAMP, Tag.MERGE);

    private final Path file;
    private final FluxFilter filter;
    private final Remarks remarks;
    private final List<String> placeholders = new ArrayList<>();
    private List<String> lines = List.of();
    private long sizeBudget = 4L * MAX_BYTES;

    /** Set while a placeholder's value is read, which has no lines of its own. */
    private @Nullable FluxLine within;

    FluxYaml(Path file, FluxFilter filter, Remarks remarks) {
        this.file = file;
        this.filter = filter;
        this.remarks = remarks;
    }

    /** {@code name} is what messages call the file. */
    static String text(Path source, Path name) throws IOException {
        if (!Files.isRegularFile(source)) {
            throw new IOException(name + ": there is no such file");
        }
        if (Files.size(source) > MAX_BYTES) {
            throw new FormatException(name, 1, "A Flux file can have at most " + (MAX_BYTES >> 20) + " MB");
        }
        try {
            return Files.readString(source);
        } catch (CharacterCodingException e) {
            throw new FormatException(name, 1, "The file is not UTF-8 text. Save it as UTF-8");
        }
    }

    FluxNode read(String text) throws FormatException {
        if (MASKED.matcher(text).find()) {
            throw new FluxLine(file, 1)
                    .fault("The file has the private characters U+E000 and U+E001. Write them as escapes");
        }
        String masked = TO_MASK.matcher(text).replaceAll(use -> {
            placeholders.add(use.group());
            return OPEN + String.valueOf(placeholders.size() - 1) + CLOSE;
        });
        lines = masked.lines().toList();
        Node root = compose(masked).orElseThrow(() -> new FluxLine(file, 1).fault("The file is empty"));
        return convert(root, 0, false);
    }

    /** Parses a placeholder's value as YAML, with {@code use} as the line of its nodes. */
    FluxNode value(String yaml, FluxLine use, int depth) throws FormatException {
        within = use;
        try {
            Optional<Node> node = compose(yaml);
            return node.isPresent() ? convert(node.get(), depth, false) : FluxNode.Scalar.plain(use, "");
        } finally {
            within = null;
        }
    }

    private Optional<Node> compose(String yaml) throws FormatException {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(MAX_ALIASES);
        try {
            return Optional.ofNullable(new Yaml(options).compose(new StringReader(yaml)));
        } catch (YAMLException e) {
            if (within != null) {
                throw within.fault("This is not valid YAML once the filter's values are filled in");
            }
            throw e instanceof MarkedYAMLException marked
                    ? FormatException.notYaml(
                            file, yaml, marked.getProblemMark().getLine() + 1, unmasked(marked.getProblem()))
                    : new FluxLine(file, 1).fault("This cannot be read as YAML: " + e.getMessage());
        }
    }

    private FluxNode convert(Node node, int depth, boolean isItem) throws FormatException {
        FluxLine line = within == null ? new FluxLine(file, node.getStartMark().getLine() + 1) : within;
        sizeBudget -= COST_OF_A_NODE
                + (node instanceof ScalarNode scalar ? scalar.getValue().length() : 0);
        if (depth > MAX_DEPTH) {
            throw line.fault("This is nested more than " + MAX_DEPTH + " levels deep, or holds an alias of itself");
        }
        if (sizeBudget < 0) {
            throw line.fault("With its aliases and placeholders written out, the file is too large");
        }
        if (node instanceof SequenceNode list && node.getTag().equals(Tag.SEQ)) {
            return new FluxNode.Items(line, items(list, depth));
        }
        if (node instanceof MappingNode map && node.getTag().equals(Tag.MAP)) {
            return new FluxNode.Entries(line, entries(map, depth));
        }
        if (!(node instanceof ScalarNode scalar
                && (TYPED.contains(node.getTag()) || TEXTUAL.contains(node.getTag())))) {
            throw line.fault("The YAML tag " + node.getTag() + " cannot be imported. Make the object a component");
        }
        FluxNode.Scalar written = scalar(scalar, line, isItem);
        Optional<String> filled = filled(written);
        if (filled.isPresent()) {
            FluxNode value = value(filled.get(), line, depth);
            return value instanceof FluxNode.Scalar ? written : writtenOut(written, value);
        }
        return written;
    }

    private FluxNode.Scalar scalar(ScalarNode node, FluxLine line, boolean isItem) {
        String text = unmasked(node.getValue());
        sizeBudget -= text.length() - node.getValue().length();
        if (node.getTag().equals(Tag.TIMESTAMP)) {
            remarks.add(line, "Flux makes a java.util.Date of " + text + ". It is kept as text");
        }
        if (node.isPlain() && text.startsWith("@")) {
            String written = text;
            text = OF_MAVEN.matcher(written).replaceAll("\\${$1}");
            remarks.add(line, "Maven fills in " + written + " when it builds. It is taken as " + text);
        }
        boolean isPlain = TYPED.contains(node.getTag()) || (node.isPlain() && !text.equals(node.getValue()));
        Style quoted = node.getScalarStyle() == DumperOptions.ScalarStyle.DOUBLE_QUOTED
                ? Style.DOUBLE_QUOTED
                : Style.OTHER_TEXT;
        int last = node.getEndMark().getLine();
        String rest = isItem && within == null && last < lines.size()
                ? StringUtils.mid(lines.get(last), node.getEndMark().getColumn(), 200)
                        .strip()
                : "";
        return new FluxNode.Scalar(line, text, isPlain ? Style.PLAIN : quoted, rest.startsWith("#") ? rest : "");
    }

    /** The text of a plain scalar with the filter's values, which can turn it into a list or a mapping. */
    private Optional<String> filled(FluxNode.Scalar scalar) {
        List<String> names = FluxFilter.namesIn(scalar.text()).toList();
        Optional<String> filled = within != null
                        || scalar.style() != Style.PLAIN
                        || names.isEmpty()
                        || names.stream().anyMatch(Passwords::isName)
                ? Optional.empty()
                : filter.fill(scalar.text());
        sizeBudget -= filled.map(String::length).orElse(0);
        return filled;
    }

    private FluxNode writtenOut(FluxNode.Scalar use, FluxNode value) {
        remarks.add(
                use.line(),
                FluxFilter.namesIn(use.text()).collect(joining(", "))
                        + " is not one value, as a parameter must be, so it is written out in its place");
        return value;
    }

    private List<FluxNode> items(SequenceNode list, int depth) throws FormatException {
        List<FluxNode> items = new ArrayList<>();
        for (Node node : list.getValue()) {
            FluxNode item = convert(node, depth + 1, true);
            // Between brackets, the commas in a placeholder's value make several items.
            Optional<String> filled =
                    list.getFlowStyle() == DumperOptions.FlowStyle.FLOW && item instanceof FluxNode.Scalar scalar
                            ? filled(scalar)
                            : Optional.empty();
            if (filled.isPresent()
                    && value("[" + filled.get() + "]", item.line(), depth) instanceof FluxNode.Items several
                    && several.items().size() != 1) {
                writtenOut(item.scalar(), several);
                items.addAll(several.items());
            } else {
                items.add(item);
            }
        }
        return items;
    }

    private List<FluxNode.Entry> entries(MappingNode map, int depth) throws FormatException {
        Map<String, FluxNode.Entry> entries = new LinkedHashMap<>();
        List<FluxNode> merged = new ArrayList<>();
        for (NodeTuple tuple : map.getValue()) {
            FluxNode.Scalar key = convert(tuple.getKeyNode(), depth + 1, false).scalar();
            FluxNode value = convert(tuple.getValueNode(), depth + 1, false);
            if (tuple.getKeyNode().getTag().equals(Tag.MERGE)) {
                merged.addAll(value instanceof FluxNode.Items list ? list.items() : List.of(value));
                continue;
            }
            FluxNode.Entry earlier = entries.put(key.text(), new FluxNode.Entry(key, value));
            if (earlier != null) {
                remarks.add(
                        key.line(),
                        key.text() + " replaces the key on line "
                                + earlier.key().line().number() + ", as in Flux");
            }
        }
        for (FluxNode source : merged) {
            source.mapping().forEach(entry -> entries.putIfAbsent(entry.key().text(), entry));
        }
        return List.copyOf(entries.values());
    }

    private String unmasked(String text) {
        return MASKED.matcher(text).replaceAll(use -> {
            int index = Integer.parseInt(use.group(1));
            return Matcher.quoteReplacement(index < placeholders.size() ? placeholders.get(index) : use.group());
        });
    }
}
