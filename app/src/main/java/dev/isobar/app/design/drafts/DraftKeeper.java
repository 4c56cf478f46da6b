package dev.isobar.app.design.drafts;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.dialog.Banner;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;

/** Keeps one page's draft up to date, and shows a banner when the draft was recovered or cannot be written. */
public final class DraftKeeper {
    private final Drafts.Slot slot;
    private final Supplier<Optional<Supplier<Draft>>> unsaved;
    private final Banner banner = new Banner();
    private boolean discardOnClose;

    /** {@code unsaved} gives nothing while the page is the same as its file. */
    public DraftKeeper(Drafts.Slot slot, Supplier<Optional<Supplier<Draft>>> unsaved) {
        this.slot = slot;
        this.unsaved = unsaved;
    }

    public Node banner() {
        return banner;
    }

    /** Call it after each change and each save. */
    public void update() {
        discardOnClose = false;
        unsaved.get()
                .ifPresentOrElse(
                        draft -> slot.keep(
                                draft,
                                failure -> Platform.runLater(() -> banner.warn(
                                        "Unsaved changes cannot be kept against a crash, so save often. " + failure))),
                        () -> {
                            slot.drop();
                            banner.hide();
                        });
    }

    public void announceRecovery() {
        banner.tell(
                "Isobar ended before these changes were saved, and has recovered them.",
                new Action("OK", banner::hide));
    }

    /** Wraps the callback that runs once the user has agreed to close the page, so that closing deletes the draft. */
    public Runnable discardingOnClose(Runnable then) {
        return () -> {
            discardOnClose = true;
            then.run();
        };
    }

    /** Keeps the draft if the user did not agree to close the page, as when the system ends the window. */
    public void closed() {
        if (discardOnClose) {
            slot.drop();
        }
    }
}
