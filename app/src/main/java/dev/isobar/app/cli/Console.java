package dev.isobar.app.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.workflows.interaction.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * The two output streams. Control characters are replaced, since text from files and clusters could otherwise drive the
 * terminal.
 *
 * @param source asked at each use, since picocli makes a command before it links it to the root command
 */
record Console(Supplier<CommandEnvironment> source) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");
    private static final Pattern HIGH_CONTROL = Pattern.compile("[\\x7f-\\x9f]");

    CommandEnvironment environment() {
        return source.get();
    }

    /** Prints the command's result on standard output. */
    void print(String text) {
        write(environment().out(), text);
    }

    /** Prints progress, a warning or an error on standard error. */
    void note(String text) {
        write(environment().err(), text);
    }

    /** A progress listener that prints each step once. */
    Consumer<Progress> steps() {
        AtomicReference<String> last = new AtomicReference<>("");
        return progress -> {
            if (!progress.step().equals(last.getAndSet(progress.step()))) {
                note(progress.step());
            }
        };
    }

    /** Returns true only if the user answers yes. */
    boolean confirm(String question) throws IOException {
        note(question + " [y/N]");
        return environment()
                .input()
                .answer()
                .filter(answer -> answer.strip().matches("(?i)y|yes"))
                .isPresent();
    }

    Optional<String> secret(String prompt) throws IOException {
        note(prompt);
        return environment().input().secret().filter(value -> !value.isEmpty());
    }

    void json(Object document) throws JsonProcessingException {
        PrintWriter out = environment().out();
        String json = new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(document);
        // JSON may hold these as they are, and some terminals obey them.
        out.println(HIGH_CONTROL
                .matcher(json)
                .replaceAll(
                        found -> "\\\\u00" + Integer.toHexString(found.group().charAt(0))));
        out.flush();
    }

    private static void write(PrintWriter to, String text) {
        text.lines().forEach(line -> to.println(CONTROL.matcher(line).replaceAll("?")));
        to.flush();
    }
}
