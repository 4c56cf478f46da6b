package dev.isobar.components.drpc;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.api.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Answers the DRPC request that each row came from.
 *
 * @param resultField the field that holds the answer; empty to send all other fields as JSON
 */
public record DrpcReply(String requestField, String resultField) implements Sink {
    @Override
    public Writer open(Task task) throws IOException {
        List<DrpcServer> servers = DrpcServer.ofThisCluster();
        return new Writer() {
            @Override
            public List<Refusal> write(List<Row> rows) {
                List<Refusal> refusals = new ArrayList<>();
                for (int i = 0; i < rows.size(); i++) {
                    try {
                        answer(servers, rows.get(i));
                    } catch (IOException e) {
                        // Do not retry: a restarted server has lost its callers, and reuses their request ids.
                        refusals.add(new Refusal(i, String.valueOf(e.getMessage())));
                    }
                }
                return refusals;
            }

            @Override
            public void close() {
                servers.forEach(DrpcServer::close);
            }
        };
    }

    private void answer(List<DrpcServer> servers, Row row) throws IOException {
        String request = String.valueOf(row.get(requestField));
        DrpcServer server = servers.stream()
                .filter(known -> request.matches(Pattern.quote(known.host()) + ":\\d+"))
                .findFirst()
                .orElseThrow(() -> new IOException(requestField + " is not the request of a DRPC source"));
        List<String> others = row.fields().stream()
                .filter(field -> !field.equals(requestField))
                .toList();
        String result = resultField.isEmpty()
                ? JsonRows.text(new Row(others, row.select(others)))
                : ValueText.of(Objects.requireNonNullElse(row.get(resultField), ""));
        server.call(drpc -> {
            drpc.result(request.substring(server.host().length() + 1), result);
            return result;
        });
    }
}
