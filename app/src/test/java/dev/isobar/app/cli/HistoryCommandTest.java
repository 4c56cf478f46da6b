package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.workflows.home.Home;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandTest {
    private static final String FORMULA = "=SUM(1,\"2\")";

    @TempDir
    Path folder;

    private Home home;
    private CommandResult.User user;

    @BeforeEach
    void prepare() {
        home = new Home(folder.resolve("home"));
        user = new CommandResult.User(home);
    }

    @Test
    void inTheCsvTextStaysTextAndWhatIsUnknownIsEmpty() throws Exception {
        record(HistoryKey.inSandbox(FORMULA));
        Path csv = folder.resolve("out.csv");

        assertThat(user.isobar("history", FORMULA, "--csv", csv).out()).startsWith("Wrote 3 moments");

        try (Reader text = Files.newBufferedReader(csv)) {
            List<CSVRecord> rows =
                    CSVFormat.RFC4180.builder().setHeader().get().parse(text).getRecords();
            assertThat(rows)
                    .hasSize(9)
                    .allSatisfy(row -> assertThat(row.get("topology")).isEqualTo("'" + FORMULA));
            assertThat(rows.get(0).get("rate")).isEmpty();
            assertThat(rows.get(6).get("kind")).isEqualTo("SPOUT");
            assertThat(Double.parseDouble(rows.get(6).get("rate"))).isBetween(85.0, 115.0);
            assertThat(rows.get(6).get("load")).isEmpty();
        }
        assertThat(user.isobar("history", FORMULA, "--csv", folder.resolve("no/such.csv"))
                        .err())
                .contains("a folder that exists");
    }

    @Test
    void itListsMarksWhatACommandDidAndForgets() throws Exception {
        assertThat(user.isobar("history").out()).contains("There is no history");
        try (ReplayServer ui = ReplayServer.running()) {
            record(new HistoryKey(ui.address(), "trends"), HistoryKey.inSandbox("trends"));
            user.isobar("deactivate", "--ui", ui.address(), "trends", "--yes");

            CommandResult ambiguous = user.isobar("history", "trends");
            assertThat(ambiguous.status()).isEqualTo(2);
            assertThat(ambiguous.err()).contains("--cluster sandbox", "--ui " + ui.address());
            assertThat(user.isobar("history", "trends", "--ui", ui.address()).out())
                    .contains("Deployed", "Deactivated from Isobar");
        }
        assertThat(user.isobar("history", "trends", "--cluster", "sandbox", "--forget")
                        .status())
                .isEqualTo(1);
        assertThat(user.isobar("history", "--json").json().get("topologies")).hasSize(2);
        assertThat(user.isobar("history", "trends", "--cluster", "sandbox", "--forget", "--yes")
                        .status())
                .isZero();
        assertThat(user.isobar("history", "--json").json().get("topologies")).hasSize(1);
        assertThat(user.isobar("history", "other").err()).contains("There is no history of \"other\"");
    }

    private void record(HistoryKey... subjects) throws Exception {
        List<LiveTopology> seen = Recordings.watch(Recordings.series("healthy").subList(0, 3));
        try (History history = new History(home.history())) {
            for (HistoryKey historyKey : subjects) {
                seen.forEach(history.record(historyKey)::see);
            }
        }
    }
}
