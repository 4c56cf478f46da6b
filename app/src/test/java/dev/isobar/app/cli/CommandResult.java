package dev.isobar.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What one command printed, and its exit status. */
record CommandResult(int status, String out, String err) {
    static CommandResult isobar(Object... args) {
        return new User(Home.ofThisUser()).isobar(args);
    }

    /** Someone with a home, a keychain, an environment and answers to type. */
    static final class User implements ConsoleInput, Keychain {
        final Map<String, String> keychain = new HashMap<>();
        final Map<String, String> environment = new HashMap<>();
        private final Deque<String> typed = new ArrayDeque<>();
        private final Home home;

        User(Home home) {
            this.home = home;
        }

        User typing(String line) {
            typed.add(line);
            return this;
        }

        CommandResult isobar(Object... args) {
            StringWriter out = new StringWriter();
            StringWriter err = new StringWriter();
            CommandEnvironment context = new CommandEnvironment(
                    home,
                    this,
                    environment,
                    this,
                    new PrintWriter(out),
                    new PrintWriter(err),
                    project -> out.append("window ")
                            .append(project.map(Path::toString).orElse("")));
            int status = IsobarCommand.execute(
                    context, Stream.of(args).map(String::valueOf).toArray(String[]::new));
            return new CommandResult(status, out.toString(), err.toString());
        }

        @Override
        public Optional<String> answer() {
            return Optional.ofNullable(typed.poll());
        }

        @Override
        public Optional<String> secret() {
            return answer();
        }

        @Override
        public Optional<String> get(String account) {
            return Optional.ofNullable(keychain.get(account));
        }

        @Override
        public void put(String account, String secret) {
            keychain.put(account, secret);
        }

        @Override
        public void remove(String account) {
            keychain.remove(account);
        }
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
