package dev.isobar.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.rest.RestCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.GZIPInputStream;

/** Responses recorded from a real Storm UI and log viewer; see {@code recordings/README.md}. */
public final class Recordings {
    /** The id of the topology in {@code running/}. */
    public static final String TRENDS = "trends-1-1798671961";

    /** One recorded response, with the request's path and query decoded. */
    public record Exchange(String path, int status, String body) {}

    /** The responses of one moment of a series. */
    public record Poll(Instant at, String topologyId, List<Exchange> exchanges) {}

    private Recordings() {}

    public static String text(String file) {
        try (InputStream in = open(file)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The recordings whose file's name starts with the prefix, such as {@code running/}. */
    public static List<Exchange> under(String prefix) {
        return text("index.tsv")
                .lines()
                .map(line -> line.split("\t", -1))
                .filter(row -> row[0].startsWith(prefix))
                .map(row -> new Exchange(URLDecoder.decode(row[3], UTF_8), Integer.parseInt(row[4]), text(row[0])))
                .toList();
    }

    /** A series, such as {@code healthy}. */
    public static List<Poll> series(String name) {
        List<Poll> polls = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(new GZIPInputStream(open("series/" + name + ".jsonl.gz")), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode entry = json.readTree(line);
                JsonNode body = entry.get("body");
                if (body.has("bolts")) {
                    polls.add(new Poll(
                            Instant.ofEpochMilli(entry.get("atMillis").asLong()),
                            body.get("id").asText(),
                            new ArrayList<>()));
                }
                polls.get(polls.size() - 1)
                        .exchanges()
                        .add(new Exchange(
                                URLDecoder.decode(entry.get("path").asText(), UTF_8),
                                entry.get("status").asInt(),
                                body.toString()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return polls;
    }

    /** Watches a series through the REST client, at the times at which it was recorded. */
    public static List<LiveTopology> watch(String series) throws IOException, ClusterException {
        return watch(series(series));
    }

    public static List<LiveTopology> watch(List<Poll> polls) throws IOException, ClusterException {
        AtomicReference<Instant> now = new AtomicReference<>();
        List<LiveTopology> seen = new ArrayList<>();
        try (ReplayServer ui = ReplayServer.start()) {
            TopologyWatch watch = new TopologyWatch(
                    new RestCluster(URI.create(ui.address()), HttpAccess.anonymous(), now::get),
                    polls.get(0).topologyId());
            for (Poll poll : polls) {
                ui.serve(poll);
                now.set(poll.at());
                seen.add(watch.refresh());
            }
        }
        return seen;
    }

    private static InputStream open(String file) {
        return Objects.requireNonNull(Recordings.class.getResourceAsStream("/recordings/" + file), file);
    }
}
