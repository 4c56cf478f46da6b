package dev.isobar.compiler.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.javac.Javac;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongChainsTest {
    @Test
    void aChainIsSplitWhateverItsLambdasCallTheirVariables(@TempDir Path classes) throws Exception {
        String chain =
                "return java.util.Optional.of(1)" + ".map(row -> { int part1 = row; return part1; })".repeat(101) + ";";

        String split = LongChains.split(chain);
        Javac.compile("Chain", "class Chain { Object value() { " + split + " } }", List.of(), classes);

        assertThat(split).startsWith("var ");
        assertThat(classes.resolve("Chain.class")).exists();
    }
}
