package dev.isobar.app.kit.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.kit.background.Background;
import java.util.concurrent.Callable;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

class MaximizedTest {
    private static <T> T onWindowThread(Callable<T> work) {
        return WaitForAsyncUtils.waitForAsyncFx(120_000, work);
    }

    /** The headless platform has no window manager, so the test does what Openbox does when a dialog shows. */
    private static FormDialog show(Dialogs dialogs, Stage owner) {
        FormDialog dialog = dialogs.form("A question", "OK");
        dialog.show();
        owner.setMaximized(false);
        return dialog;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theWindowIsAsItWasAfterOneDialogHasLedToAnother(boolean maximized) throws Exception {
        FxToolkit.registerPrimaryStage();
        Stage stage = onWindowThread(() -> {
            Platform.setImplicitExit(false);
            Stage window = new Stage();
            window.setScene(new Scene(new Region(), 200, 100));
            window.show();
            window.setMaximized(maximized);
            return window;
        });
        try (Background background = new Background()) {
            Dialogs dialogs = new Dialogs(stage, background);
            FormDialog second = onWindowThread(() -> {
                show(dialogs, stage).close();
                return show(dialogs, stage);
            });

            onWindowThread(() -> {
                stage.setMaximized(false);
                second.close();
                return true;
            });

            assertThat(onWindowThread(stage::isMaximized)).isEqualTo(maximized);
        } finally {
            onWindowThread(() -> {
                stage.hide();
                return true;
            });
        }
    }
}
