package dev.isobar.model.declaration;

import dev.isobar.api.Field;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the fields in the user's Java expressions, without compiling them. */
public final class Variables {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String NAME = "\\p{javaJavaIdentifierPart}++";

    /**
     * Literals and comments are matched whole, so that they are skipped. A field is a name that is neither a member nor
     * a call.
     */
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\"\"\".*?\"\"\"|" + STRING + "|'(?:[^'\\\\]++|\\\\.)*+'|//[^\\n]*|/\\*.*?\\*/|\\$\\{[^}]*}"
                    + "|(?:\\.|::)\\s*" + NAME + "|(?<name>" + NAME + ")(?<call>\\s*\\()?");

    /**
     * Conditions that pin a field to one value. They match text with no spaces, in which each string is replaced by 0.
     * Counts and ranks start at 1, so "at most 1" pins a value too.
     */
    private static final List<Pattern> EQUALITIES = Stream.of(
                    "(NAME)(?:==LITERAL|\\.equals\\(LITERAL\\)|<=1|<2)", "LITERAL==(NAME)", "0\\.equals\\((NAME)\\)")
            .map(form -> Pattern.compile(form.replace("NAME", NAME).replace("LITERAL", "(?:-?\\d[\\w.]*|true|false)")))
            .toList();

    private Variables() {}

    /** The names in an expression that could be fields. */
    public static Set<String> in(String java) {
        Set<String> names = new LinkedHashSet<>();
        for (Matcher token = TOKEN.matcher(java); token.find(); ) {
            if (token.group("name") != null && token.group("call") == null && Field.isName(token.group("name"))) {
                names.add(token.group("name"));
            }
        }
        return names;
    }

    /** The paths are both names of fields, or both paths of members such as {@code customer.country}. */
    public static String rename(String java, String oldPath, String newPath) {
        Matcher use = Pattern.compile(Stream.of(oldPath.split("\\.", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining("\\s*\\.\\s*", "", "(?!\\p{javaJavaIdentifierPart}|\\s*\\()")))
                .matcher(java);
        StringBuilder renamed = new StringBuilder();
        int done = 0;
        for (Matcher token = TOKEN.matcher(java); token.find(); ) {
            if (token.group("name") != null
                    && token.start() >= done
                    && use.region(token.start(), java.length()).lookingAt()) {
                renamed.append(java, done, token.start()).append(newPath);
                done = use.end();
            }
        }
        return renamed + java.substring(done);
    }

    /** The fields that plainly have only one value where a condition is true, as both do in {@code rank == 1 && origin == "SFO"}. */
    public static List<String> constantWhen(String condition) {
        String bare = condition.replaceAll(STRING, "0").replaceAll("\\s", "");
        if (bare.contains("|") || bare.contains("?") || bare.contains("!(")) {
            return List.of();
        }
        return Stream.of(bare.split("&&", -1))
                .map(part -> part.matches("\\(.*\\)") ? part.substring(1, part.length() - 1) : part)
                .flatMap(part -> EQUALITIES.stream().map(form -> form.matcher(part)))
                .filter(Matcher::matches)
                .map(equality -> equality.group(1))
                .toList();
    }
}
