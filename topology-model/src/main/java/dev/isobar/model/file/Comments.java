package dev.isobar.model.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.comments.CommentType;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.tokens.CommentToken;

/** Carries the comments that a user typed into a topology file over to its next version. */
final class Comments {
    private Comments() {}

    /** Each comment goes above the entry that it stood above or beside, or above that entry's parent if it is gone. */
    static String carry(Path file, String before, String after) throws FormatException {
        NavigableMap<Integer, List<String>> entryByOldLine = new TreeMap<>();
        try {
            entries(YamlNode.parse(file, before)).forEach((entry, line) -> entryByOldLine.putIfAbsent(line, entry));
        } catch (FormatException notYaml) {
            return after;
        }
        Map<List<String>, Integer> newLines = entries(YamlNode.parse(file, after));
        List<String> lines = after.lines().toList();
        Map<Integer, List<String>> above = new HashMap<>();
        LoadSettings settings = LoadSettings.builder()
                .setParseComments(true)
                .setBufferSize(before.length() + 1)
                .build();
        new ScannerImpl(settings, new StreamReader(settings, before)).forEachRemaining(token -> {
            if (token instanceof CommentToken comment && comment.getCommentType() != CommentType.BLANK_LINE) {
                Map.Entry<Integer, List<String>> next =
                        entryByOldLine.ceilingEntry(YamlNode.lineOf(comment.getStartMark()));
                int line = next == null ? lines.size() + 1 : nearest(next.getValue(), newLines);
                above.computeIfAbsent(line, unused -> new ArrayList<>()).add("#" + comment.getValue());
            }
        });

        StringBuilder out = new StringBuilder();
        for (int line = 1; line <= lines.size() + 1; line++) {
            String text = line <= lines.size() ? lines.get(line - 1) + "\n" : "";
            String indent =
                    text.substring(0, text.length() - text.stripLeading().length());
            above.getOrDefault(line, List.of())
                    .forEach(comment -> out.append(indent).append(comment).append('\n'));
            out.append(text);
        }
        return out.toString();
    }

    private static int nearest(List<String> entry, Map<List<String>, Integer> lines) {
        Integer line = lines.get(entry);
        return line != null ? line : entry.isEmpty() ? 1 : nearest(entry.subList(0, entry.size() - 1), lines);
    }

    /** The line of every key and list item, by its path from the root, parents first. */
    private static Map<List<String>, Integer> entries(YamlNode root) throws FormatException {
        Map<List<String>, Integer> lines = new LinkedHashMap<>();
        collect(root, List.of(), lines);
        return lines;
    }

    private static void collect(YamlNode yaml, List<String> path, Map<List<String>, Integer> lines)
            throws FormatException {
        Map<String, YamlNode> children = yaml.node() instanceof MappingNode ? yaml.entries() : new LinkedHashMap<>();
        if (yaml.node() instanceof SequenceNode) {
            yaml.items().forEach(item -> children.put(String.valueOf(children.size()), item));
        }
        for (Map.Entry<String, YamlNode> child : children.entrySet()) {
            List<String> childPath =
                    Stream.concat(path.stream(), Stream.of(child.getKey())).toList();
            lines.put(childPath, child.getValue().line());
            collect(child.getValue(), childPath, lines);
        }
    }
}
