package dev.isobar.compiler.skeleton;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a skeleton's file, with {@code @@name@@} where its parts go. */
public final class SkeletonTemplate {
    private static final Pattern GAP = Pattern.compile("(?m)^( *)@@(\\w+)@@\\n|@@(\\w+)@@");

    private SkeletonTemplate() {}

    static String fill(String name, Map<String, String> parts) {
        return fill(SkeletonTemplate.class, name, parts);
    }

    /** Reads the template in {@code owner}'s package. A gap that has a line to itself takes lines, and indents them as it is indented. */
    public static String fill(Class<?> owner, String name, Map<String, String> parts) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name + ".txt"), name)) {
            return GAP.matcher(new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n"))
                    .replaceAll(gap -> Matcher.quoteReplacement(
                            gap.group(3) != null
                                    ? requireNonNull(parts.get(gap.group(3)))
                                    : requireNonNull(parts.get(gap.group(2)))
                                            .indent(gap.group(1).length())
                                            .replaceAll("(?m)^ +$", "")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
