package dev.isobar.app.design.document;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.group.Uses;
import java.nio.file.Path;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Node;

/** Follows the saved groups in a document's folder, so that a change to one reaches the open drawing. */
final class SavedGroupReloader {
    private final Document document;
    private final Background background;
    private final DocumentSaver saver;
    private final Banner banner = new Banner();
    private final PauseTransition pause = new PauseTransition(javafx.util.Duration.seconds(1));
    private Background.Job job = Background.Job.NONE;
    private List<String> missing = List.of();

    SavedGroupReloader(Document document, Background background, DocumentSaver saver) {
        this.document = document;
        this.background = background;
        this.saver = saver;
        pause.setOnFinished(event -> poll());
        poll();
    }

    Node banner() {
        return banner;
    }

    void stop() {
        pause.stop();
        job.cancel();
    }

    private void poll() {
        SavedGroups known = document.savedGroups().getValue();
        Path folder = document.bindings().project();
        job = background.run(
                () -> known.reread(folder),
                found -> {
                    pause.playFromStart();
                    if (known.equals(document.savedGroups().getValue())
                            && folder.equals(document.bindings().project())
                            && !saver.isWriting(document)) {
                        document.setSavedGroups(found);
                        showMissing(found);
                    }
                },
                failure -> pause.playFromStart());
    }

    private void showMissing(SavedGroups found) {
        List<String> now = Uses.savedIn(document.topology()).keySet().stream()
                .filter(name -> !found.has(name))
                .map(name -> name + SavedGroups.SUFFIX)
                .toList();
        if (now.isEmpty()) {
            banner.hide();
        } else if (!now.equals(missing)) {
            banner.warn(
                    "The project lacks " + String.join(" and ", now) + ", which this drawing uses. Saving writes it.",
                    new Action("Save", () -> saver.save(document, banner::hide)));
        }
        missing = now;
    }
}
