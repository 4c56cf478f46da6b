package dev.isobar.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Optional;

/** Reads the user's answers. Each method returns empty if there is no input, as in a script. */
public interface ConsoleInput {
    Optional<String> answer() throws IOException;

    /** Typed without echo, or piped in. */
    Optional<String> secret() throws IOException;

    static ConsoleInput system() {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Optional<java.io.Console> terminal = Optional.ofNullable(System.console());
        return new ConsoleInput() {
            @Override
            public Optional<String> answer() throws IOException {
                // A script's standard input may be a pipe that nobody ever writes to.
                return terminal.isPresent() || in.ready() ? Optional.ofNullable(in.readLine()) : Optional.empty();
            }

            @Override
            public Optional<String> secret() throws IOException {
                return terminal.isPresent()
                        ? terminal.map(java.io.Console::readPassword).map(String::new)
                        : Optional.ofNullable(in.readLine());
            }
        };
    }
}
