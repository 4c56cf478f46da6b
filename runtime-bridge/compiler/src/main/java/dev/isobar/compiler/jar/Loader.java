package dev.isobar.compiler.jar;

import dev.isobar.compiler.child.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;

/**
 * Runs a topology's class in another JVM, on the class path that a worker will have. The user's code stays out of
 * Isobar's JVM.
 */
public final class Loader {

    private Loader() {}

    /** Writes the topology's Thrift form to {@code thrift}, even if Storm then finds it invalid, and returns its config as JSON. */
    public static String load(Path jar, String className, List<Path> workerLibraries, Path thrift)
            throws IOException, InterruptedException {
        List<Path> classPath =
                Stream.concat(workerLibraries.stream(), Stream.of(jar)).toList();
        return new ChildJvm(LoaderMain.class, classPath)
                .runOrFail(new LoaderMain.Request(className, thrift.toString()), "The topology does not load")
                .first(String.class);
    }

    /**
     * The streams that a component declares. With {@code isMaker}, the class's static {@code make()} gives the
     * component.
     */
    public static Map<String, StreamInfo> streams(String className, boolean isMaker, List<Path> classPath)
            throws IOException, InterruptedException {
        byte[] answer = new ChildJvm(StreamsMain.class, classPath)
                .runOrFail(
                        new StreamsMain.Request(className, isMaker),
                        "The class does not tell its streams" + (isMaker ? "" : " without its arguments"))
                .first(byte[].class);
        ComponentCommon common = new ComponentCommon();
        try {
            new TDeserializer().deserialize(common, answer);
        } catch (TException e) {
            throw new IOException("Cannot read the streams of " + className, e);
        }
        return common.get_streams();
    }
}
