package dev.isobar.compiler.jar;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsGetter;
import org.objenesis.ObjenesisStd;

/** The other JVM of {@link Loader#streams}. */
public final class StreamsMain {
    private StreamsMain() {}

    /** Takes a class, whether its static {@code make()} gives the component, and the file for the answer. */
    public static void main(String[] args) throws Exception {
        Class<?> type = find(args[0]);
        OutputFieldsGetter declared = new OutputFieldsGetter();
        ((IComponent) (Boolean.parseBoolean(args[1]) ? type.getMethod("make").invoke(null) : bare(type)))
                .declareOutputFields(declared);
        Files.write(
                Path.of(args[2]),
                new TSerializer().serialize(new ComponentCommon(Map.of(), declared.getFieldsDeclaration())));
        System.exit(0);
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
