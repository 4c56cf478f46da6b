package dev.isobar.compiler.jar;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.utils.Utils;

/** The other JVM of {@link Loader}. It has Storm and the topology's jar, and nothing else of Isobar's but this class. */
public final class LoaderMain {
    private LoaderMain() {}

    /** Takes the topology's class, the file for its Thrift form and the file for its config. */
    public static void main(String[] args) throws Exception {
        // The user's constructors may have started threads, which would keep this JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        Class<?> type = Class.forName(args[0]);
        StormTopology topology =
                Utils.addVersions((StormTopology) type.getMethod("topology").invoke(null));
        Files.write(Path.of(args[1]), new TSerializer().serialize(topology));
        StormCommon.validateBasic(topology);
        StormCommon.addSystemComponents(Map.of(), topology);
        StormCommon.validateStructure(topology);
        Files.writeString(
                Path.of(args[2]),
                JSONValue.toJSONString(type.getMethod("config").invoke(null)));
        System.exit(0);
    }
}
