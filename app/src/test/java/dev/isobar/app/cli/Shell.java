package dev.isobar.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.app.run.Home;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What one command printed, and its exit status. */
record Shell(int status, String out, String err) {
    static Shell isobar(Object... args) {
        return isobarIn(Home.ofThisUser(), args);
    }

    static Shell isobarIn(Home home, Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = IsobarCommand.execute(
                home,
                new PrintWriter(out),
                new PrintWriter(err),
                project ->
                        out.append("window ").append(project.map(Path::toString).orElse("")),
                Stream.of(args).map(String::valueOf).toArray(String[]::new));
        return new Shell(status, out.toString(), err.toString());
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }

    JsonNode component(String id) throws IOException {
        return json().get("components")
                .valueStream()
                .filter(component -> component.get("id").asText().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
