package dev.isobar.app.design.document;

import dev.isobar.app.design.drafts.DraftKeeper;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Keeps an open drawing safe: it follows the file on disk, keeps a draft against a crash, and asks before edits are lost. */
public final class DocumentFile {
    private final Document document;
    private final DocumentSaver saver;
    private final Banner diskChanges = new Banner();
    private final FileReloader reloader;
    private final SavedGroupReloader savedGroups;
    private final ConnectionsReloader connections;
    private final DraftKeeper draftKeeper;

    /** {@code openAsText} is given the file if another program has made it unreadable. */
    public DocumentFile(
            Document document,
            Drafts.Slot slot,
            DocumentSaver saver,
            Background background,
            Consumer<Path> openAsText) {
        this.document = document;
        this.saver = saver;
        reloader = new FileReloader(document, background, saver, diskChanges, openAsText);
        connections = new ConnectionsReloader(document, background);
        savedGroups = new SavedGroupReloader(document, background, saver);
        draftKeeper = new DraftKeeper(
                slot, () -> document.unsaved().getValue() ? Optional.of(document.draft()) : Optional.empty());
        document.history().subscribe(history -> draftKeeper.update());
        document.unsaved().subscribe((before, now) -> draftKeeper.update());
    }

    public Node banners() {
        return new VBox(draftKeeper.banner(), diskChanges, savedGroups.banner());
    }

    public DraftKeeper draftKeeper() {
        return draftKeeper;
    }

    public void confirmClose(Runnable then) {
        saver.confirmClose(document, draftKeeper.discardingOnClose(then));
    }

    public void closed() {
        document.commitTyping();
        draftKeeper.closed();
        reloader.stop();
        savedGroups.stop();
        connections.stop();
    }
}
