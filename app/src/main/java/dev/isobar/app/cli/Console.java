package dev.isobar.app.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.util.regex.Pattern;

/** The two output streams. Text from files and clusters passes here, so control characters never reach a terminal. */
record Console(PrintWriter out, PrintWriter err) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    /** The command's result. */
    void print(String text) {
        write(out, text);
    }

    /** Progress, warnings and errors. */
    void note(String text) {
        write(err, text);
    }

    void json(Object document) throws JsonProcessingException {
        out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(document));
        out.flush();
    }

    private static void write(PrintWriter to, String text) {
        text.lines().forEach(line -> to.println(CONTROL.matcher(line).replaceAll("?")));
        to.flush();
    }
}
