package dev.isobar.compiler.jar;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Step;
import dev.isobar.compiler.child.ParentJvm;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.tuple.Fields;
import org.objenesis.ObjenesisStd;

/** The child JVM of {@link Loader#streams}. Answers with a {@link ComponentCommon} in Thrift form. */
public final class StreamsMain {
    record Request(String className, boolean isMaker) implements Serializable {}

    private StreamsMain() {}

    public static void main(String[] args) {
        ParentJvm.serve(Request.class, (request, parent) -> {
            Class<?> type = find(request.className());
            OutputFieldsGetter declared = new OutputFieldsGetter();
            declare(request.isMaker() ? type.getMethod("make").invoke(null) : instantiate(type), declared);
            parent.answer(new TSerializer().serialize(new ComponentCommon(Map.of(), declared.getFieldsDeclaration())));
        });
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

    /** Also finds a nested class written as {@code a.Outer.Inner}. */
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

    /** Without a no-argument constructor, skips construction: most classes declare their streams from constants. */
    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        try {
            return type.getConstructor().newInstance();
        } catch (NoSuchMethodException e) {
            return new ObjenesisStd().newInstance(type);
        }
    }
}
