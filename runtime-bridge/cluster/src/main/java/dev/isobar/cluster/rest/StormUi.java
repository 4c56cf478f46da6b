package dev.isobar.cluster.rest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.counting.Configs;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.http.HttpAccess;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes requests to Storm UI, and turns each kind of failure into its own message. */
final class StormUi {
    private final ObjectMapper json = new ObjectMapper();
    private final URI address;
    private final Http http;

    StormUi(URI address, HttpAccess access) {
        this.address = address;
        this.http = new Http("Storm UI", access);
    }

    URI address() {
        return address;
    }

    static String topologyPath(String topologyId) {
        return "/topology/" + Http.encode(topologyId);
    }

    /** A page that must have the field. */
    JsonNode get(String path, String field) throws ClusterException {
        return expect(parse(http.get(address, "/api/v1" + path), null), field);
    }

    /** The rows of the list that a page must have in the field. */
    Stream<JsonNode> rows(String path, String field) throws ClusterException {
        return get(path, field).path(field).valueStream();
    }

    /** A page about a topology. */
    JsonNode getFor(String topologyId, String path) throws ClusterException {
        return parse(http.get(address, "/api/v1" + path), topologyId);
    }

    JsonNode post(String topologyId, String action, Object body) throws ClusterException {
        String path = "/api/v1" + topologyPath(topologyId) + "/" + action;
        return parse(http.post(address, path, json.valueToTree(body).toString()), topologyId);
    }

    JsonNode expect(JsonNode page, String field) throws ClusterException {
        if (!page.hasNonNull(field)) {
            throw http.failure(
                    address,
                    "answered with JSON that has no \"%s\". Check the address, and any proxy's path".formatted(field));
        }
        return page;
    }

    /** A config's values as text. */
    Map<String, String> config(JsonNode config) {
        Map<?, ?> values = config.isObject() ? json.convertValue(config, Map.class) : Map.of();
        return Configs.values(values, value -> json.valueToTree(value).toString());
    }

    private JsonNode parse(Http.Response response, @Nullable String topologyId) throws ClusterException {
        JsonNode page;
        try {
            page = json.readTree(response.body());
        } catch (JsonProcessingException e) {
            page = json.missingNode();
        }
        if (response.status() != HttpURLConnection.HTTP_OK) {
            // Storm UI answers 500 for a missing topology, as it does for any other failure.
            String trace = page.path("errorMessage").asText("");
            if (topologyId != null && isGone(topologyId, trace)) {
                throw new NoSuchTopologyException(topologyId, address.toString());
            }
            throw http.failure(
                    address,
                    "answered with status " + response.status()
                            + (trace.isBlank() ? "" : ": " + Causes.firstLine(trace)));
        }
        if (!page.isObject()) {
            throw http.failure(
                    address,
                    response.body().stripLeading().startsWith("<")
                            ? "answered with a web page in place of JSON. Check the address, and whether a proxy wants a sign-in"
                            : "answered with garbled JSON");
        }
        return page;
    }

    /**
     * From 2.8.6, Storm UI says only that it could not fetch the topology's config. It says the same when Nimbus fails,
     * so the list of topologies decides.
     */
    private boolean isGone(String topologyId, String error) throws ClusterException {
        return error.contains("NotAliveException")
                || (error.contains("Unable to fetch topo conf")
                        && rows("/topology/summary", "topologies")
                                .noneMatch(
                                        topology -> topology.path("id").asText().equals(topologyId)));
    }
}
