package dev.isobar.workflows.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.PageKey;
import dev.isobar.cluster.profile.Keychain;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProjectSecretsTest {
    private static final List<String> PAGE_KEY = List.of(PageKey.SECRET);

    private static final class NoKeychain implements Keychain {
        @Override
        public Optional<String> get(String account) {
            return Optional.empty();
        }

        @Override
        public void put(String account, String secret) throws IOException {
            throw new IOException("there is none");
        }

        @Override
        public void remove(String account) {}
    }

    @Test
    void withNoKeychainOnlyTheSandboxHasAKeyForLivePagesUnlessOneIsSet() throws Exception {
        ProjectSecrets unset = new ProjectSecrets(new NoKeychain(), variable -> null);

        assertThat(unset.credentials(ProjectSecrets.SANDBOX, PAGE_KEY))
                .containsValue(unset.value(ProjectSecrets.SANDBOX, PageKey.SECRET));
        assertThatThrownBy(() -> unset.credentials("prod", PAGE_KEY))
                .hasMessageContaining("ISOBAR_SECRET_LIVE_PAGE_KEY");
        assertThat(new ProjectSecrets(new NoKeychain(), variable -> "mine").credentials("prod", PAGE_KEY))
                .containsValue("mine");
    }
}
