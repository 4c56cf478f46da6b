package dev.isobar.cluster.alert;

import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * Notifies through the operating system's own tool. Texts are passed as arguments or environment variables, never as
 * part of a script.
 */
record SystemDesktop(String system) implements Desktop {
    private static final int LONGEST_SECONDS = 20;
    private static final String BALLOON = "Add-Type -AssemblyName System.Windows.Forms, System.Drawing;"
            + " $icon = New-Object System.Windows.Forms.NotifyIcon; $icon.Icon = [System.Drawing.SystemIcons]::Warning; $icon.Visible = $true;"
            + " $icon.ShowBalloonTip(5000, $env:ISOBAR_TITLE, $env:ISOBAR_BODY, 'None'); Start-Sleep 6; $icon.Dispose()";

    @Override
    public void show(String title, String body) throws ClusterException, InterruptedException {
        ProcessBuilder command = command(printable(title), printable(body))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        String program = command.command().get(0);
        try {
            Process process = command.start();
            try {
                if (!process.waitFor(LONGEST_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                    throw new ClusterException("The desktop did not take the notification from " + program + ".");
                }
            } finally {
                process.destroy();
            }
        } catch (IOException e) {
            throw new ClusterException(
                    "Desktop notifications need the program " + program + ", which cannot be started.", e);
        }
    }

    ProcessBuilder command(String title, String body) {
        if (system.startsWith("Windows")) {
            ProcessBuilder powerShell =
                    new ProcessBuilder("powershell", "-NoProfile", "-NonInteractive", "-Command", BALLOON);
            powerShell.environment().put("ISOBAR_TITLE", title);
            powerShell.environment().put("ISOBAR_BODY", body);
            return powerShell;
        }
        if (system.startsWith("Mac")) {
            return new ProcessBuilder(
                    "osascript",
                    "-e",
                    "on run argv",
                    "-e",
                    "display notification (item 2 of argv) with title (item 1 of argv)",
                    "-e",
                    "end run",
                    title,
                    body);
        }
        return new ProcessBuilder(
                "gdbus",
                "call",
                "--session",
                "--dest=org.freedesktop.Notifications",
                "--object-path=/org/freedesktop/Notifications",
                "--method=org.freedesktop.Notifications.Notify",
                "'Isobar'",
                "uint32 0",
                "''",
                variant(title),
                variant(Markup.escape(body)),
                "@as []",
                "@a{sv} {}",
                "int32 -1");
    }

    /** A string in GVariant's text format, in ASCII since the locale may have no other characters. */
    private static String variant(String text) {
        StringBuilder quoted = new StringBuilder("'");
        text.codePoints()
                .forEach(point -> quoted.append(
                        point > '~' || point == '\\' || point == '\''
                                ? "\\U%08x".formatted(point)
                                : Character.toString(point)));
        return quoted.append('\'').toString();
    }

    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
