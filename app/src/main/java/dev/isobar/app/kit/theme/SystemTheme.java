package dev.isobar.app.kit.theme;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;

/** Asks the desktop whether it is dark, which JavaFX 21 cannot tell. */
public final class SystemTheme {
    private SystemTheme() {}

    /** Runs a command. False where the desktop does not say. */
    public static boolean isDark() {
        String os = System.getProperty("os.name");
        if (os.startsWith("Windows")) {
            String key = "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize";
            return answer("reg", "query", key, "/v", "AppsUseLightTheme").contains("0x0");
        }
        return os.startsWith("Mac")
                ? answer("defaults", "read", "-g", "AppleInterfaceStyle").contains("Dark")
                : answer("gsettings", "get", "org.gnome.desktop.interface", "color-scheme")
                        .contains("prefer-dark");
    }

    private static String answer(String... command) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                return process.waitFor(1, TimeUnit.SECONDS)
                        ? new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                        : "";
            } finally {
                process.destroy();
            }
        } catch (IOException noSuchCommand) {
            return "";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return "";
        }
    }
}
