package dev.isobar.compiler.jar;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.tuple.Fields;
import org.objenesis.ObjenesisStd;

/** The other JVM of {@link Loader#streams}. */
public final class StreamsMain {
    private StreamsMain() {}

    /** Takes a class, whether its static {@code make()} gives the component, and the file for the answer. */
    public static void main(String[] args) throws Exception {
        Class<?> type = find(args[0]);
        OutputFieldsGetter declared = new OutputFieldsGetter();
        declare(Boolean.parseBoolean(args[1]) ? type.getMethod("make").invoke(null) : bare(type), declared);
        Files.write(
                Path.of(args[2]),
                new TSerializer().serialize(new ComponentCommon(Map.of(), declared.getFieldsDeclaration())));
        System.exit(0);
    }

    private static void declare(Object component, OutputFieldsDeclarer declarer) {
        if (component instanceof Source source) {
            declare(source.fields(), Map.of(), declarer);
        } else if (component instanceof KeyedStep step) {
            declare(step.fields(), step.namedStreams(), declarer);
        } else if (component instanceof Step step) {
            declare(step.fields(), step.namedStreams(), declarer);
        } else if (!(component instanceof Sink)) {
            ((IComponent) component).declareOutputFields(declarer);
        }
    }

    private static void declare(List<String> fields, Map<String, List<String>> named, OutputFieldsDeclarer declarer) {
        if (!fields.isEmpty()) {
            declarer.declare(new Fields(fields));
        }
        named.forEach((stream, names) -> declarer.declareStream(stream, new Fields(names)));
    }

    /** A nested class has a dollar in the place of its last dots. */
    private static Class<?> find(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            if (!name.matches(".*\\.\\p{Lu}[^.]*\\.[^.]+")) {
                throw e;
            }
            return find(name.replaceFirst("\\.(?=[^.]+$)", "\\$"));
        }
    }

    /** Most classes declare the same streams whatever they are given, so even one that no constructor has run on can tell. */
    private static Object bare(Class<?> type) throws ReflectiveOperationException {
        try {
            return type.getConstructor().newInstance();
        } catch (NoSuchMethodException e) {
            return new ObjenesisStd().newInstance(type);
        }
    }
}
