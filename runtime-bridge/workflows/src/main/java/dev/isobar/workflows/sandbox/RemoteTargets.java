package dev.isobar.workflows.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.model.check.CheckedTopology;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * The addresses on other machines to which the user has let a project's sandbox runs write. They are stored outside the
 * project.
 */
public record RemoteTargets(Path file) {
    /** The drawing's remote targets that the user has not allowed yet. */
    List<String> unallowed(CheckedTopology checked) throws IOException {
        List<String> allowed = Files.exists(file) ? Files.readAllLines(file) : List.of();
        return checked.components().values().stream()
                .flatMap(card -> card.type().remoteTarget(card.values()).stream())
                .distinct()
                .filter(target -> !allowed.contains(line(checked.bindings().project(), target)))
                .toList();
    }

    /** Allows the targets for this and all later runs of the project. */
    public void allow(WorkflowException.WritesElsewhere question) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.write(
                file,
                question.targets().stream()
                        .map(target -> line(question.project(), target))
                        .toList(),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    private static String line(Path project, String target) {
        return project.normalize().toUri().toString().replaceFirst("/$", "") + " " + URLEncoder.encode(target, UTF_8);
    }
}
