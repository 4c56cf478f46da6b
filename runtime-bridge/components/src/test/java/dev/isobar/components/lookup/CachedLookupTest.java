package dev.isobar.components.lookup;

import static dev.isobar.components.testing.Given.lookUp;
import static dev.isobar.components.testing.Given.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachedLookupTest {
    private final List<Object> asked = new ArrayList<>();
    private boolean away;

    /** Answers with the number of the question, and has nothing for the key "none". */
    private CachedLookup counting(WantedFields wanted, int keys, long millis) {
        Directory directory = (task, unused) -> key -> {
            if (away) {
                throw new IOException("away");
            }
            asked.add(key.get("k"));
            return Optional.<List<Object>>of(List.of((long) asked.size()))
                    .filter(answer -> !key.values().contains("none"));
        };
        CachedLookup lookup = new CachedLookup(List.of("k"), List.of("k"), directory, wanted).caching(keys, millis);
        lookup.open(Given.TASK);
        return lookup;
    }

    private CachedLookup counting(int keys, long millis) {
        return counting(new WantedFields().field("n", Type.LONG), keys, millis);
    }

    @Test
    void theKeyThatWasUsedLongestAgoMakesRoom() throws Exception {
        CachedLookup lookup = counting(2, 3_600_000);
        for (String key : List.of("a", "b", "a", "c", "a", "b")) {
            lookUp(lookup, row("k", key));
        }
        assertThat(asked).containsExactly("a", "b", "c", "b");
    }

    @Test
    void decimalsOfEqualValueShareAnAnswer() throws Exception {
        CachedLookup lookup = counting(2, 3_600_000);
        for (String key : List.of("1.0", "1.00", "1.01")) {
            lookUp(lookup, row("k", new BigDecimal(key)));
        }

        assertThat(asked).containsExactly(new BigDecimal("1.0"), new BigDecimal("1.01"));
    }

    @Test
    void anAnswerExpiresHoweverOftenItIsUsed() throws Exception {
        CachedLookup lookup = counting(10, 200);
        Await.until(() -> assertThat(lookUp(lookup, row("k", "a"))).containsExactly("a", 2L));
    }

    @Test
    void aMissRejectsTheRowUnlessItsFieldsAreOptional() throws Exception {
        assertThatThrownBy(() -> lookUp(counting(1, 0), row("k", "none")))
                .isInstanceOf(BadValueException.class)
                .hasMessageStartingWith("nothing was found for {\"k\":\"none\"}");
        assertThat(lookUp(counting(new WantedFields().optionalField("n", Type.LONG), 1, 0), row("k", "none")))
                .containsExactly("none", null);
    }

    @Test
    void anOutageIsNotRemembered() throws Exception {
        CachedLookup lookup = counting(10, 3_600_000);
        away = true;
        assertThatThrownBy(() -> lookup.fetch(row("k", "a"))).isInstanceOf(IOException.class);
        away = false;
        assertThat(lookUp(lookup, row("k", "a"))).containsExactly("a", 1L);
    }

    @Test
    void aFileAnswersByItsKeyColumn(@TempDir Path folder) throws Exception {
        Path file =
                Files.writeString(folder.resolve("airports.csv"), "IATA,Name\nSFO,San Francisco\nXXX,one\nXXX,two\n");
        CachedLookup lookup = new CachedLookup(
                List.of("origin"),
                List.of("origin"),
                new FileDirectory(
                        FileSource.of(InputFile.onDisk(file.toString())),
                        new WantedFields().optionalField("iata", Type.STRING)),
                new WantedFields().field("airport", Type.STRING).from("name"));
        lookup.open(Given.TASK);
        assertThat(lookUp(lookup, row("origin", "SFO"))).containsExactly("SFO", "San Francisco");
        assertThatThrownBy(() -> lookUp(lookup, row("origin", "XXX"))).hasMessageContaining("more than one record");
    }
}
