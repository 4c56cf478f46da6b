package dev.isobar.app.shell.run;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.workflows.state.OpenWindows;

/** Tells the user which windows a stopped sandbox run left open, offers to flush them, and reports on the flush. */
final class OpenWindowsNotice {
    static final String FLUSHED = "The open windows are closed, and their results are written.";

    private final Banner banner = new Banner();
    private final Action dismiss = new Action("Dismiss", banner::hide);

    Banner banner() {
        return banner;
    }

    void hide() {
        banner.hide();
    }

    void showOpen(OpenWindows open, Runnable flush, Runnable continueRun) {
        String text = "Stopped. " + open.sentence();
        Action continueAction = new Action("Continue", continueRun);
        if (open.canBeFlushed()) {
            banner.tell(
                    text + " Flush writes them now, and ends the state.",
                    new Action("Flush", flush),
                    continueAction,
                    dismiss);
        } else {
            banner.tell(text, continueAction, dismiss);
        }
    }

    void showFlushed() {
        banner.tell(FLUSHED, dismiss);
    }

    void showFailure(String reason, Runnable flushAgain) {
        banner.warn(reason, new Action("Flush", flushAgain), dismiss);
    }
}
