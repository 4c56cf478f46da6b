package dev.isobar.app.design.document;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.model.catalog.Catalog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Follows a document's file. A change by another program is loaded, unless that would lose the user's edits. */
final class FileReloader {
    private final Document document;
    private final Background background;
    private final DocumentSaver saver;
    private final Banner banner;
    private final Consumer<Path> openAsText;
    private final FileWatch watch;
    /** The last digest that was acted on, so that each change is asked about once. */
    private Optional<String> handled = Optional.empty();

    FileReloader(
            Document document, Background background, DocumentSaver saver, Banner banner, Consumer<Path> openAsText) {
        this.document = document;
        this.background = background;
        this.saver = saver;
        this.banner = banner;
        this.openAsText = openAsText;
        watch = new FileWatch(background, document::file, this::onDigest);
    }

    void stop() {
        watch.stop();
    }

    private void onDigest(String digest) {
        DiskCopy mine = document.copy().orElseThrow();
        if (mine.digest().equals(digest)) {
            handled = Optional.empty();
            document.setFileIsGone(false);
            banner.hide();
        } else if (!handled.equals(Optional.of(digest)) && !saver.isWriting(document)) {
            handled = Optional.of(digest);
            // Read the file even if the digest says that it is gone: a save may have finished since.
            Catalog catalog = document.catalog().getValue();
            background.run(
                    () -> Files.exists(mine.path())
                            ? Optional.of(DiskCopy.read(mine.path()).typed(catalog))
                            : Optional.<DiskCopy>empty(),
                    theirs -> unlessStale(
                            mine, () -> theirs.ifPresentOrElse(copy -> onChanged(mine, copy), () -> onDeleted(mine))),
                    failure -> unlessStale(
                            mine,
                            () -> banner.warn(
                                    "The file has changed on disk and cannot be read. "
                                            + failure.replace(mine.path() + ":", "Line "),
                                    new Action("Open as Text", () -> openAsText.accept(mine.path())))));
        }
    }

    private void unlessStale(DiskCopy mine, Runnable work) {
        if (document.copy().equals(Optional.of(mine)) && !saver.isWriting(document)) {
            work.run();
        } else {
            handled = Optional.empty();
        }
    }

    private void onChanged(DiskCopy mine, DiskCopy theirs) {
        document.commitTyping();
        banner.hide();
        if (theirs.topology().equals(mine.topology()) || theirs.topology().equals(document.topology())) {
            document.acknowledge(theirs);
        } else if (!document.isEdited()) {
            document.reload(theirs);
        } else {
            banner.warn(
                    theirs.path().getFileName()
                            + " has changed on disk, and you have unsaved changes. After a reload, Undo brings yours back.",
                    new Action("Reload", () -> answer(mine, () -> document.reload(theirs))),
                    new Action("Keep Mine", () -> answer(mine, () -> document.acknowledge(theirs))));
        }
    }

    private void answer(DiskCopy mine, Runnable choice) {
        banner.hide();
        document.commitTyping();
        unlessStale(mine, choice);
    }

    private void onDeleted(DiskCopy mine) {
        document.setFileIsGone(true);
        banner.warn(
                mine.path().getFileName() + " was moved or deleted. Saving writes it again.",
                new Action("Save", () -> saver.save(document, banner::hide)));
    }
}
