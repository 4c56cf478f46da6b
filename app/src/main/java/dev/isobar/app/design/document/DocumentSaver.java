package dev.isobar.app.design.document;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.model.Topology;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.Uses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;

/** Saves documents, and asks before anything would be lost. Each {@code then} runs only if all went well. */
public final class DocumentSaver {
    private final Background background;
    private final Dialogs dialogs;
    private final FileChoosers choosers;
    private final Set<Document> beingWritten = new HashSet<>();

    /** {@code adoption} fits a drawing to the saved groups and the named connections of the new folder. */
    private record Written(DiskCopy copy, UnaryOperator<Topology> adoption) {
        static Written of(Topology topology, Relocation move) throws IOException {
            Path to = requireNonNull(move.file().toAbsolutePath().getParent());
            UnaryOperator<Topology> adoption =
                    to.equals(move.from()) ? UnaryOperator.identity() : adoptionIn(to, topology);
            return new Written(DiskCopy.write(adoption.apply(topology), move.file()), adoption);
        }

        private static UnaryOperator<Topology> adoptionIn(Path project, Topology topology) throws IOException {
            UnaryOperator<Topology> groups =
                    Uses.areIn(topology) ? SavedGroups.in(project).adoptionOf(topology) : UnaryOperator.identity();
            ProjectConnections connections = ConnectionsFile.read(project);
            return step -> ConnectionEdits.joining(connections, groups.apply(step));
        }
    }

    public DocumentSaver(Background background, Dialogs dialogs, FileChoosers choosers) {
        this.background = background;
        this.dialogs = dialogs;
        this.choosers = choosers;
    }

    public void save(Document document, Runnable then) {
        document.commitTyping();
        String why = "has changed on disk since it was opened";
        document.copy()
                .ifPresentOrElse(
                        copy -> write(document, copy.path(), copy::hasChanged, why, then),
                        () -> saveAs(document, then));
    }

    public void saveAs(Document document, Runnable then) {
        document.commitTyping();
        String suffix = document.isSavedGroup() ? SavedGroups.SUFFIX : TopologyFile.SUFFIX;
        String name = document.topology().name() + suffix;
        choosers.save("Save Topology", document.bindings().project(), name).ifPresent(chosen -> {
            Path file = chosen.resolveSibling(TopologyFile.nameOf(chosen) + suffix);
            // The chooser has asked about the name that was typed, but not about one with the suffix added.
            write(document, file, () -> !file.equals(chosen) && Files.exists(file), "exists already", then);
        });
    }

    public void confirmClose(Document document, Runnable then) {
        document.commitTyping();
        if (document.unsaved().getValue()) {
            askToSave(dialogs, document.topology().name(), () -> save(document, then), then);
        } else {
            then.run();
        }
    }

    static void askToSave(Dialogs dialogs, String name, Runnable save, Runnable discard) {
        dialogs.ask(
                "Save the changes to " + name + "?",
                "They are lost if you close it without saving.",
                new Dialogs.Answer("Save", save),
                new Dialogs.Answer("Don't Save", discard));
    }

    boolean isWriting(Document document) {
        return beingWritten.contains(document);
    }

    private void write(Document document, Path file, Callable<Boolean> conflict, String why, Runnable then) {
        if (!beingWritten.add(document)) {
            return;
        }
        Relocation relocation = new Relocation(document.bindings().project(), file);
        Topology topology = relocation.apply(document.topology());
        background.<Optional<Written>>run(
                () -> conflict.call() ? Optional.empty() : Optional.of(Written.of(topology, relocation)),
                written -> {
                    beingWritten.remove(document);
                    if (written.isPresent()) {
                        document.saved(
                                written.get().copy(),
                                step -> written.get().adoption().apply(relocation.apply(step)));
                        then.run();
                    } else {
                        dialogs.ask(
                                file.getFileName() + " " + why,
                                "Overwriting it replaces what is in " + file
                                        + " now. To keep both, save under another name.",
                                new Dialogs.Answer("Save As…", () -> saveAs(document, then)),
                                new Dialogs.Answer("Overwrite", () -> write(document, file, () -> false, why, then)));
                    }
                },
                failure -> {
                    beingWritten.remove(document);
                    dialogs.fail("Cannot save " + file.getFileName(), failure);
                });
    }
}
