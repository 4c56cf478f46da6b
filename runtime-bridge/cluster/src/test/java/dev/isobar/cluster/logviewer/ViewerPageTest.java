package dev.isobar.cluster.logviewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.Recordings;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ViewerPageTest {

    @Test
    void aRecordedPageGivesTheFilesOwnBytes() {
        String log = Recordings.text("logviewer/download.log");
        ViewerPage first = ViewerPage.of(Recordings.text("logviewer/page.html")).orElseThrow();
        ViewerPage tail =
                ViewerPage.of(Recordings.text("logviewer/page-tail.html")).orElseThrow();

        assertThat(first.bytes()).isEqualTo(Arrays.copyOf(log.getBytes(UTF_8), 4096));
        assertThat(tail.bytes()).hasSize(8192).asString(UTF_8).contains("\"TAG\": '<b>café 東京</b>' & more");
        assertThat(tail.bytes())
                .isEqualTo(Arrays.copyOfRange(
                        log.getBytes(UTF_8),
                        (int) tail.nextStart().orElseThrow(),
                        (int) tail.nextStart().orElseThrow() + 8192));
        assertThat(ViewerPage.of(Recordings.text("logviewer/events.html"))).isPresent();
        assertThat(ViewerPage.of(Recordings.text("logviewer/missing.txt"))).isEmpty();
    }
}
