package dev.isobar.model.flux;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that Flux's {@code --filter} gives to placeholders. */
public final class FluxFilter {
    public static final FluxFilter NONE = new FluxFilter(new Properties());

    /** Group 1 is the placeholder's name. Secret references do not match. */
    static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(?!secret:)([^{}\\n\\r]{1,200})}");

    static final String FROM_ENVIRONMENT = "ENV-";

    private static final Pattern ITEM = Pattern.compile("(.+)\\[(\\d{1,6})]");
    private static final int MAX_BYTES = 1 << 20;

    private final Properties properties;

    private FluxFilter(Properties properties) {
        this.properties = properties;
    }

    /** In UTF-8, or else in the ISO 8859-1 that Flux assumes. */
    public static FluxFilter read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException(file + ": there is no such file");
        }
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException(file + ": a filter file can have at most " + (MAX_BYTES >> 20) + " MB");
        }
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            ResourceBundle bundle = new PropertyResourceBundle(in);
            bundle.keySet().forEach(key -> properties.setProperty(key, bundle.getString(key)));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": a \\u is not followed by four hex digits. Write \\\\ for a backslash", e);
        }
        return new FluxFilter(properties);
    }

    /** {@code list[1]} is the second item of a property that reads {@code ["a", "b"]}. */
    Optional<String> value(String name) {
        Matcher item = ITEM.matcher(name);
        if (!item.matches()) {
            return Optional.ofNullable(properties.getProperty(name))
                    .filter(value -> !name.startsWith(FROM_ENVIRONMENT));
        }
        return Stream.ofNullable(properties.getProperty(item.group(1)))
                .flatMap(
                        list -> Stream.of(list.strip().replaceAll("^\\[|]$", "").split(",", -1)))
                .skip(Integer.parseInt(item.group(2)))
                .findFirst()
                .map(text -> text.strip().replaceAll("^[\"']|[\"']$", ""));
    }

    /** Empty unless every placeholder in the text has a value. */
    Optional<String> fill(String text) {
        return namesIn(text).allMatch(name -> value(name).isPresent())
                ? Optional.of(PLACEHOLDER
                        .matcher(text)
                        .replaceAll(use ->
                                Matcher.quoteReplacement(value(use.group(1)).orElseThrow())))
                : Optional.empty();
    }

    static Stream<String> namesIn(String text) {
        return PLACEHOLDER.matcher(text).results().map(use -> use.group(1));
    }
}
