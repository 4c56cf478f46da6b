package dev.isobar.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.DiskLogs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.text.StringEscapeUtils;

/** Serves any range of some files in the recorded page's frame, by the rules of Storm's LogviewerLogPageHandler. */
public final class ViewerFiles implements HttpHandler {
    private final String frame = Recordings.text("logviewer/page.html");
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();

    private volatile Path folder;

    /** Also serves a folder of worker logs, such as a sandbox's, as it is at each request. */
    public ViewerFiles serving(Path workerLogs) {
        folder = workerLogs;
        return this;
    }

    /** Sets the content of {@code topologyId/port/name}. */
    public ViewerFiles put(String path, String text) {
        files.put(path, text.getBytes(UTF_8));
        return this;
    }

    /** Also writes the file below a folder of worker logs. */
    public void put(String path, String text, Path folder) throws IOException {
        put(path, text);
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), compressedIfNamedSo(path, text.getBytes(UTF_8)));
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Map<String, String> query = Stream.ofNullable(exchange.getRequestURI().getRawQuery())
                .flatMap(pairs -> Arrays.stream(pairs.split("&")))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
        String route = exchange.getRequestURI().getPath();
        Map<String, byte[]> files = current(query.get("file"));
        byte[] file = files.get(query.getOrDefault("file", ""));
        if (route.endsWith("/listLogs")) {
            List<String> paths = files.keySet().stream()
                    .filter(path -> !query.containsKey("topoId") || path.startsWith(query.get("topoId") + "/"))
                    .toList();
            ReplayServer.reply(exchange, 200, new ObjectMapper().writeValueAsString(paths));
        } else if (file == null) {
            ReplayServer.reply(exchange, 404, Recordings.text("logviewer/missing.txt"));
        } else if (route.endsWith("/search")) {
            boolean found = new String(file, UTF_8).contains(query.get("search-string"));
            ReplayServer.reply(exchange, 200, found ? Recordings.text("logviewer/search.json") : "{\"matches\":[]}");
        } else if (route.endsWith("/download")) {
            ReplayServer.reply(exchange, 200, compressedIfNamedSo(query.get("file"), file));
        } else {
            page(exchange, file, query);
        }
    }

    /** The files that were put, and those of the folder. Of the latter only the wanted one is read. */
    private Map<String, byte[]> current(String wanted) throws IOException {
        if (folder == null || !Files.isDirectory(folder)) {
            return files;
        }
        Map<String, byte[]> all = new HashMap<>(files);
        if (wanted == null) {
            for (String id : folder.toFile().list()) {
                try {
                    new DiskLogs(folder, folder, "").list(id).forEach(file -> all.put(file.path(), new byte[0]));
                } catch (ClusterException e) {
                    throw new IOException(e);
                }
            }
        } else if (Files.isRegularFile(folder.resolve(wanted))) {
            all.put(wanted, Files.readAllBytes(folder.resolve(wanted)));
        }
        return all;
    }

    private void page(HttpExchange exchange, byte[] file, Map<String, String> query) throws IOException {
        int length = Integer.parseInt(query.get("length"));
        int start = query.containsKey("start") ? Integer.parseInt(query.get("start")) : file.length - length;
        if (start >= file.length) {
            ReplayServer.reply(exchange, 400, "Cannot start past the end of the file");
            return;
        }
        int from = Math.max(0, start);
        String text = new String(file, from, Math.min(length, file.length - from), UTF_8);
        int next = Math.min(Math.max(0, file.length - length), start + length);
        String open = "<pre class=\"logContent\">";
        ReplayServer.reply(
                exchange,
                200,
                frame.substring(0, frame.indexOf(open)).replace("start=4096", "start=" + next)
                        + open
                        + StringEscapeUtils.escapeHtml4(StringEscapeUtils.escapeHtml4(text))
                        + frame.substring(frame.indexOf("</pre>")));
    }

    private static byte[] compressedIfNamedSo(String name, byte[] text) throws IOException {
        if (!name.endsWith(".gz")) {
            return text;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text);
        }
        return bytes.toByteArray();
    }
}
