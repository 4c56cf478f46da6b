package dev.isobar.cluster.nimbus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.failure.ClusterException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.ConfigUtils;

/** The files that Nimbus keeps of a topology, which a secured cluster gives only to its owner and to admins. */
record TopologyBlobs(Nimbus.Iface nimbus, String topologyId) {
    private static final int MAX_CONFIG_BYTES = 16 << 20;

    void saveJar(Path jar) throws TException, ClusterException, InterruptedException {
        try (OutputStream out = Files.newOutputStream(jar)) {
            download(ConfigUtils.masterStormJarKey(topologyId), out);
        } catch (IOException e) {
            throw ClusterException.cannot("save the jar as " + jar, e);
        }
    }

    /** The config as the workers get it. Empty if Nimbus withholds it, or keeps it in a form that is not known. */
    Map<?, ?> config() throws TException, InterruptedException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try {
            download(ConfigUtils.masterStormConfKey(topologyId), stored);
            try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(stored.toByteArray()))) {
                return JSONValue.parse(new String(json.readNBytes(MAX_CONFIG_BYTES), UTF_8)) instanceof Map<?, ?> config
                        ? config
                        : Map.of();
            }
        } catch (AuthorizationException | KeyNotFoundException | IOException withheld) {
            return Map.of();
        }
    }

    private void download(String key, OutputStream out) throws TException, IOException, InterruptedException {
        String session = nimbus.beginBlobDownload(key).get_session();
        for (ByteBuffer chunk = nimbus.downloadBlobChunk(session);
                chunk.hasRemaining();
                chunk = nimbus.downloadBlobChunk(session)) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            out.write(chunk.array(), chunk.arrayOffset() + chunk.position(), chunk.remaining());
        }
    }
}
