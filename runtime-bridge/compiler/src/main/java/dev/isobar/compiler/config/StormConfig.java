package dev.isobar.compiler.config;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.check.NearestName;
import dev.isobar.model.check.Problem;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;
import org.apache.storm.validation.ConfigValidation;

/**
 * Reads the keys from {@link Config} and {@code defaults.yaml}. The constructor loads much of Storm, so call it once,
 * off the UI thread.
 */
public final class StormConfig {
    /** The keys that executors, Nimbus or the scheduler read from a single component's config. */
    private static final Pattern PER_COMPONENT = Pattern.compile(
            "topology\\.(debug|max\\.spout\\.pending|max\\.task\\.parallelism|tick\\.tuple\\.freq\\.secs|(sleep\\.)?spout\\.wait\\.strategy(\\.time\\.ms)?"
                    + "|bolts\\.(window|tuple\\.timestamp\\.max|message|late).*|state\\.provider.*|component\\.(cpu|resources).*|kryo\\.(register|decorators))");

    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("IsInteger", "whole number"),
            Map.entry("IsLong", "whole number"),
            Map.entry("IsPowerOf2", "power of 2"),
            Map.entry("IsNumber", "number"),
            Map.entry("IsPositiveNumber", "number"),
            Map.entry("IsBoolean", "true or false"),
            Map.entry("IsString", "text"),
            Map.entry("IsImplementationOfClass", "class name"),
            Map.entry("IsDerivedFrom", "class name"),
            Map.entry("IsStringList", "list of text"),
            Map.entry("IsStringOrStringList", "text or list of text"),
            Map.entry("IsKryoReg", "list of classes"),
            Map.entry("IsListEntryCustom", "list"),
            Map.entry("IsListEntryType", "list"),
            Map.entry("IsMapEntryType", "mapping"),
            Map.entry("IsMapEntryCustom", "mapping"));

    private final SortedMap<String, ConfigKey> keys = new TreeMap<>();
    private final Map<String, java.lang.reflect.Field> declarations = new HashMap<>();

    public StormConfig() {
        Map<String, Object> defaults = Utils.readDefaultConfig();
        for (java.lang.reflect.Field field : Config.class.getFields()) {
            String name = nameIn(field);
            if (name.startsWith("topology.")) {
                String type = Stream.of(field.getAnnotations())
                        .map(Annotation::annotationType)
                        .map(Class::getSimpleName)
                        .filter(TYPES::containsKey)
                        .findFirst()
                        .map(TYPES::get)
                        .orElse("any");
                Optional<ConfigValue> fallback =
                        Optional.ofNullable(defaults.get(name)).map(ConfigObjects::toValue);
                boolean perComponent = PER_COMPONENT.matcher(name).matches();
                keys.put(name, new ConfigKey(name, type, fallback, perComponent));
                declarations.put(name, field);
            }
        }
    }

    private static String nameIn(java.lang.reflect.Field field) {
        try {
            return field.get(null) instanceof String name ? name : "";
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public Optional<ConfigKey> key(String name) {
        return Optional.ofNullable(keys.get(name));
    }

    /** The keys that hold every word typed, sorted. */
    public List<ConfigKey> complete(String typed, boolean forComponent) {
        List<String> words = List.of(typed.strip().toLowerCase(Locale.ROOT).split("[ .]+", -1));
        return keys.values().stream()
                .filter(key ->
                        (key.perComponent() || !forComponent) && words.stream().allMatch(key.name()::contains))
                .toList();
    }

    /** Errors for values that Nimbus would refuse, and warnings for keys that Storm would silently ignore. */
    public List<Problem> problems(Optional<String> component, Settings settings) {
        List<Problem> problems = new ArrayList<>();
        settings.values().forEach((name, value) -> {
            Place place = new Place.AtConfig(component, name);
            ConfigKey key = keys.get(name);
            if (key == null) {
                NearestName.to(name, keys.keySet())
                        .ifPresent(meant -> problems.add(
                                Problem.warning(place, "Storm has no key " + name + ". Did you mean " + meant + "?")));
            } else if (component.isPresent() && !key.perComponent()) {
                problems.add(
                        Problem.warning(place, "Storm ignores " + name + " on a component. Set it on the topology"));
            } else {
                refusal(key, value)
                        .ifPresent(reason ->
                                problems.add(Problem.error(place, name + " takes " + key.type() + ". " + reason)));
            }
        });
        return problems;
    }

    private Optional<String> refusal(ConfigKey key, ConfigValue value) {
        // Storm's own rule would load the class, which may be the user's.
        if (key.type().equals("class name")) {
            return value instanceof ConfigValue.Text ? Optional.empty() : Optional.of("Name one with its package");
        }
        try {
            ConfigValidation.validateField(
                    declarations.get(key.name()), Collections.singletonMap(key.name(), ConfigObjects.toObject(value)));
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
