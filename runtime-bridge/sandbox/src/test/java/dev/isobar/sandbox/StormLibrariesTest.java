package dev.isobar.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StormLibrariesTest {
    private final StormLibraries libraries = StormLibraries.installed();

    @Test
    void aWorkerHasStormsClientAndNothingThatATopologyBringsItself() {
        assertThat(libraries.worker())
                .map(jar -> jar.getFileName().toString())
                .anyMatch(name -> name.startsWith("storm-client-"))
                .anyMatch(name -> name.startsWith("metrics-core-"))
                .noneMatch(name -> name.matches("(jackson|isobar|storm-server|junit).*"));
    }

    @Test
    void theDaemonHasStormsServerWithoutRocksDb() {
        assertThat(libraries.daemon())
                .map(jar -> jar.getFileName().toString())
                .anyMatch(name -> name.startsWith("storm-server-"))
                .noneMatch(name -> name.matches("(rocksdb|isobar|junit).*"));
    }
}
