package dev.isobar.workflows.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.submit.Submission;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AutoCredentialsTest {
    private static final Submission BUILD = new Submission(
            "shop",
            Path.of("shop.jar"),
            new byte[0],
            "{\"topology.auto-credentials\": [\"shop.Token\", \"shop.Other\"], \"db\": \"${secret:db}\"}",
            Map.of());

    private static AutoCredentials listing(String... plugins) {
        return new AutoCredentials(Optional.of(ClusterProfile.named("prod")
                .ui("http://storm.invalid")
                .autoCredentials(List.of(plugins))
                .build()));
    }

    @Test
    void aBuildFromTheClusterRunsOnlyPluginsThatTheProfileLists() throws Exception {
        StoredBuild retrieved = StoredBuild.retrieved(BUILD);

        assertThatThrownBy(() -> listing("shop.Token").checkedFor(retrieved))
                .hasMessageContaining("would run shop.Other on this computer");
        assertThat(listing("shop.Token", "shop.Other").checkedFor(retrieved).plugins(BUILD))
                .containsExactly("shop.Token", "shop.Other");
    }

    @Test
    void aBuildThatWasSubmittedFromHereKeepsItsOwnList() throws Exception {
        StoredBuild own = StoredBuild.of(BUILD.withCredentials(Map.of("token", "t")));

        assertThat(listing().checkedFor(own).plugins(BUILD)).containsExactly("shop.Token", "shop.Other");
    }
}
