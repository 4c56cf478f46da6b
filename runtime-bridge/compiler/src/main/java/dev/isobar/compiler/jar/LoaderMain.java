package dev.isobar.compiler.jar;

import dev.isobar.compiler.child.ParentJvm;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.utils.Utils;

/** The child JVM of {@link Loader#load}. Answers with the topology's config as JSON. */
public final class LoaderMain {
    record Request(String className, String thriftFile) implements Serializable {}

    private LoaderMain() {}

    public static void main(String[] args) {
        ParentJvm.serve(Request.class, LoaderMain::load);
    }

    private static void load(Request request, ParentJvm parent) throws Exception {
        Class<?> type = Class.forName(request.className());
        StormTopology topology =
                Utils.addVersions((StormTopology) type.getMethod("topology").invoke(null));
        Files.write(Path.of(request.thriftFile()), new TSerializer().serialize(topology));
        StormCommon.validateBasic(topology);
        StormCommon.addSystemComponents(Map.of(), topology);
        StormCommon.validateStructure(topology);
        parent.answer(JSONValue.toJSONString(type.getMethod("config").invoke(null)));
    }
}
