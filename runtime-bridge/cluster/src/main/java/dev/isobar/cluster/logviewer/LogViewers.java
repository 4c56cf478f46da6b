package dev.isobar.cluster.logviewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.LogViewerUnreachableException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogSource;
import dev.isobar.cluster.logs.ParallelQuery;
import dev.isobar.cluster.reading.WorkerSlot;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cluster's log viewers, as one source of logs. */
public final class LogViewers implements LogSource {
    /** The most hosts that are asked for a topology's files. Those of its present workers come first. */
    private static final int MAX_HOSTS = 64;

    private static final int LONGEST_SEARCH_BYTES = 1024;
    private static final Pattern LISTED_PATH = Pattern.compile(".*[/\\\\](\\d{1,5})[/\\\\]([^/\\\\]+)");

    private final ObjectMapper json = new ObjectMapper();
    private final ViewerDirectory directory;
    private final HostMap hostMap;
    private final Http http;
    private volatile @Nullable Map<String, String> clusterConfig;

    public LogViewers(ViewerDirectory directory, HttpAccess access) {
        this.directory = directory;
        this.hostMap = access.hostMap();
        this.http = new Http("The log viewer", access);
    }

    /**
     * Fails only if no host answers. The present logs of a host that does not answer are listed, so that opening one
     * says why.
     */
    @Override
    public List<LogFile> list(String topologyId) throws ClusterException {
        List<WorkerSlot> workers = presentWorkers(topologyId);
        Set<String> hosts =
                new LinkedHashSet<>(workers.stream().map(WorkerSlot::host).toList());
        try {
            hosts.addAll(directory.supervisorHosts());
        } catch (ClusterException e) {
            if (hosts.isEmpty()) {
                throw e;
            }
        }
        Set<LogFile> files = new HashSet<>();
        List<ClusterException> failures = new ArrayList<>();
        List<String> asked = hosts.stream().limit(MAX_HOSTS).toList();
        try (var query = new ParallelQuery<String, List<LogFile>>(asked, host -> listOn(host, topologyId))) {
            for (String host : asked) {
                try {
                    files.addAll(query.answer(host));
                } catch (ClusterException e) {
                    failures.add(e);
                    workers.stream()
                            .filter(worker -> worker.host().equals(host))
                            .forEach(worker -> files.add(LogFile.of(topologyId, worker)));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException("Listing the logs was cancelled.", e);
        }
        if (!failures.isEmpty() && failures.size() == asked.size()) {
            throw failures.get(0);
        }
        return List.copyOf(files);
    }

    /** Fails only if no host answers. */
    @Override
    public Set<String> topologyIds() throws ClusterException {
        List<String> asked =
                directory.supervisorHosts().stream().distinct().limit(MAX_HOSTS).toList();
        Set<String> ids = new HashSet<>();
        List<ClusterException> failures = new ArrayList<>();
        try (var query = new ParallelQuery<String, JsonNode>(asked, host -> getJson(host, "/api/v1/listLogs"))) {
            for (String host : asked) {
                try {
                    query.answer(host).forEach(path -> ids.add(path.asText().split("[/\\\\]", 2)[0]));
                } catch (ClusterException e) {
                    failures.add(e);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException("Listing the logs was cancelled.", e);
        }
        if (!failures.isEmpty() && failures.size() == asked.size()) {
            throw failures.get(0);
        }
        return ids;
    }

    @Override
    public long size(LogFile file) throws ClusterException {
        ViewerPage lastByte = page(file, "&length=1");
        OptionalLong next = lastByte.nextStart();
        if (next.isEmpty()) {
            throw http.failure(viewer(file.worker().host()), "does not show " + file.name() + " as text. Download it");
        }
        return lastByte.bytes().length == 0 ? 0 : next.getAsLong() + 1;
    }

    @Override
    public byte[] bytes(LogFile file, long offset, int length) throws ClusterException {
        byte[] bytes = page(file, "&start=" + offset + "&length=" + length).bytes();
        return Arrays.copyOf(bytes, Math.min(length, bytes.length));
    }

    @Override
    public InputStream open(LogFile file) throws ClusterException {
        URI viewer = viewer(file.worker().host());
        return http.stream(
                        viewer,
                        (file.isDaemonLog() ? "/api/v1/daemondownload?file=" : "/api/v1/download?file=")
                                + Http.encode(file.path()))
                .orElseThrow(() -> missing(file, viewer));
    }

    @Override
    public boolean mayContain(LogFile file, String text) throws ClusterException {
        if (text.getBytes(UTF_8).length > LONGEST_SEARCH_BYTES) {
            return true;
        }
        String query = "file=%s&search-string=%s&num-matches=1".formatted(Http.encode(file.path()), Http.encode(text));
        return !getJson(file.worker().host(), "/api/v1/search?" + query)
                .path("matches")
                .isEmpty();
    }

    private List<WorkerSlot> presentWorkers(String topologyId) throws ClusterException {
        try {
            return directory.workers(topologyId);
        } catch (NoSuchTopologyException logsOutliveIt) {
            return List.of();
        }
    }

    private List<LogFile> listOn(String host, String topologyId) throws ClusterException {
        return getJson(host, "/api/v1/listLogs?topoId=" + Http.encode(topologyId))
                .valueStream()
                .map(path -> LISTED_PATH.matcher(path.asText()))
                .filter(Matcher::matches)
                .map(path ->
                        new LogFile(topologyId, new WorkerSlot(host, Integer.parseInt(path.group(1))), path.group(2)))
                .toList();
    }

    private JsonNode getJson(String host, String path) throws ClusterException {
        Http.Response response = get(host, path);
        try {
            if (response.status() == HttpURLConnection.HTTP_OK) {
                return json.readTree(response.body());
            }
        } catch (JsonProcessingException e) {
            throw http.failure(viewer(host), "answered with something other than JSON");
        }
        throw http.failure(viewer(host), "answered with status " + response.status());
    }

    private ViewerPage page(LogFile file, String range) throws ClusterException {
        URI viewer = viewer(file.worker().host());
        Http.Response response = get(
                file.worker().host(),
                (file.isDaemonLog() ? "/api/v1/daemonlog?file=" : "/api/v1/log?file=")
                        + Http.encode(file.path())
                        + range);
        if (response.status() == HttpURLConnection.HTTP_NOT_FOUND) {
            throw missing(file, viewer);
        }
        return ViewerPage.of(response.body())
                .orElseThrow(() -> http.failure(
                        viewer, "answered with status %d and no page of %s".formatted(response.status(), file.path())));
    }

    private Http.Response get(String host, String path) throws ClusterException {
        URI viewer = viewer(host);
        try {
            return http.get(viewer, path);
        } catch (UnreachableException e) {
            throw new LogViewerUnreachableException(host, e);
        }
    }

    private URI viewer(String host) throws ClusterException {
        Map<String, String> config = clusterConfig;
        if (config == null) {
            config = directory.clusterConfig();
            clusterConfig = config;
        }
        try {
            int httpsPort = Integer.parseInt(config.getOrDefault("logviewer.https.port", "-1"));
            return httpsPort >= 0
                    ? hostMap.logViewer("https", host, httpsPort)
                    : hostMap.logViewer("http", host, Integer.parseInt(config.getOrDefault("logviewer.port", "8000")));
        } catch (IllegalArgumentException e) {
            throw new ClusterException(
                    "The log viewer of \"%s\" has no usable address. Map that host in the cluster's profile."
                            .formatted(Causes.firstLine(host)),
                    e);
        }
    }

    private static NoSuchLogException missing(LogFile file, URI viewer) {
        return new NoSuchLogException(file.path() + " at " + viewer);
    }
}
