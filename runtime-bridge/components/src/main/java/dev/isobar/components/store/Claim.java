package dev.isobar.components.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Task;
import java.util.UUID;

/** One holder's claim to a task's entries. */
record Claim(Task task, String token) {
    /** The entry that holds the owner's token. No other entry's id has this character. */
    static final String OWNER = "@owner";

    static Claim to(Task task) {
        return new Claim(task, UUID.randomUUID().toString());
    }

    byte[] tokenBytes() {
        return token.getBytes(UTF_8);
    }

    /** Starts with the run's id, by which the entries of an old run can be deleted. */
    String name() {
        return task.run() + ":" + task.component() + ":" + task.index();
    }
}
