package dev.isobar.app.shell;

import org.junit.jupiter.api.Test;

class AboutTest extends WindowTest {
    @Test
    void helpShowsTheLicenceAndTheNotices() throws Exception {
        start();
        user.menu("Help", "About Isobar");
        user.sees(".about-isobar", "Apache Storm, The Apache Software Foundation", "JetBrains Mono");
        user.press("Close");
    }
}
