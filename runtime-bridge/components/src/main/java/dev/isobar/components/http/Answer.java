package dev.isobar.components.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The status and the JSON object with which a request is answered. */
record Answer(int status, Row body, Map<String, String> headers) {
    static Answer error(int status, String message) {
        return new Answer(status, new Row(List.of("error"), List.of(message)), Map.of());
    }

    /** For a request of which no record was taken, so that sending it again repeats nothing. */
    static Answer tryAgain(int status, String cause) {
        return error(status, cause + ". No record was taken. Send the request again")
                .with("Retry-After", "1");
    }

    /** For a request whose records are all acked, or kept as dead letters. */
    static Answer of(List<Source.Item> records) {
        List<Row> rejected = records.stream()
                .filter(Source.Bad.class::isInstance)
                .map(Source.Bad.class::cast)
                .map(bad ->
                        new Row(List.of("record", "error"), List.of(bad.origin().line(), bad.reason())))
                .toList();
        int accepted = records.size() - rejected.size();
        int status = rejected.isEmpty() ? 200 : accepted > 0 ? 207 : 422;
        return new Answer(status, new Row(List.of("accepted", "rejected"), List.of(accepted, rejected)), Map.of());
    }

    Answer with(String header, String value) {
        return new Answer(status, body, Map.of(header, value));
    }

    void send(HttpExchange exchange) throws IOException {
        byte[] json = (JsonRows.text(body) + "\n").getBytes(UTF_8);
        headers.forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, json.length);
            exchange.getResponseBody().write(json);
        }
    }
}
