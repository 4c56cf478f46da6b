package dev.isobar.app.design.drafts;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.dialog.Banner;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;

/** Keeps one page's draft up to date, and tells the user what there is to know about it. */
public final class DraftKeeper {
    private final Drafts.Slot slot;
    private final Supplier<Optional<Supplier<Draft>>> unsaved;
    private final Banner banner = new Banner();
    private boolean givenUp;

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
        givenUp = false;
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

    /** Wraps what follows the user's leave to close the page. */
    public Runnable givingUp(Runnable then) {
        return () -> {
            givenUp = true;
            then.run();
        };
    }

    /** A page that closes unasked, as when the system ends the window, keeps its draft. */
    public void closed() {
        if (givenUp) {
            slot.drop();
        }
    }
}
