package dev.isobar.app.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.workflows.interaction.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The two output streams. Text from files and clusters passes here, so control characters never reach a terminal. */
record Console(CommandEnvironment world) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    /** The command's result. */
    void print(String text) {
        write(world.out(), text);
    }

    /** Progress, warnings and errors. */
    void note(String text) {
        write(world.err(), text);
    }

    /** Notes each step when it begins. */
    Consumer<Progress> steps() {
        AtomicReference<String> last = new AtomicReference<>("");
        return progress -> {
            if (!progress.step().equals(last.getAndSet(progress.step()))) {
                note(progress.step());
            }
        };
    }

    /** False unless somebody says yes. */
    boolean confirm(String question) throws IOException {
        note(question + " [y/N]");
        return world.keyboard()
                .answer()
                .filter(answer -> answer.strip().matches("(?i)y|yes"))
                .isPresent();
    }

    Optional<String> secret(String prompt) throws IOException {
        note(prompt);
        return world.keyboard().secret().filter(value -> !value.isEmpty());
    }

    void json(Object document) throws JsonProcessingException {
        world.out().println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(document));
        world.out().flush();
    }

    private static void write(PrintWriter to, String text) {
        text.lines().forEach(line -> to.println(CONTROL.matcher(line).replaceAll("?")));
        to.flush();
    }
}
