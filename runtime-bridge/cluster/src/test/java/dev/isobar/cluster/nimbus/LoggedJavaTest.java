package dev.isobar.cluster.nimbus;

import static dev.isobar.cluster.replay.Recordings.TRENDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.cluster.rest.RestCluster;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class LoggedJavaTest {
    private static final String LOG = Recordings.text("logviewer/download.log");
    private static final String LAUNCH = "ab67c167-e34a-4fe6-abe7-9568a7b3fcd9";

    private static OptionalInt readFrom(String log, String presentLaunch) throws IOException {
        ViewerFiles files = new ViewerFiles();
        for (int port : List.of(6700, 6701)) {
            files.put(TRENDS + "/" + port + "/worker.log", log)
                    .put(TRENDS + "/" + port + "/worker.yaml", "worker-id: " + presentLaunch + "\n");
        }
        try (ReplayServer ui = ReplayServer.running().logs(files)) {
            return LoggedJava.oldestIn(RestCluster.at(ui.address()));
        }
    }

    @Test
    void readsOldAndNewStylesOfVersion() throws IOException {
        assertThat(readFrom(LOG, LAUNCH)).hasValue(17);
        assertThat(readFrom(LOG.replace("java.version=17.0.21", "java.version=1.8.0_392"), LAUNCH))
                .hasValue(8);
    }

    @Test
    void goesOnlyByTheProcessThatRunsNow() throws IOException {
        String earlier = LOG.replace(LAUNCH, "earlier").replace("java.version=17.0.21", "java.version=11.0.22");

        assertThat(readFrom(earlier + LOG, LAUNCH)).hasValue(17);
        assertThat(readFrom(earlier, LAUNCH)).isEmpty();
    }
}
