package dev.isobar.model.declaration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.catalog.connectors.SqlConnector;
import dev.isobar.model.catalog.connectors.WebhookType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:9092, 127.0.0.1:9093",
                "redis://u:${secret:p}@[::1]:6379/0",
                "jdbc:postgresql://localhost/d?user=u",
                "jdbc:h2:mem:x",
                "jdbc:sqlite:/data/shop.db",
                "/data/results.mv.db",
                "http://LOCALHOST:80/hook"
            })
    void theseAreOnThisMachine(String address) {
        assertThat(Addresses.isOnThisMachine(
                        address.startsWith("/") ? SqlConnector.DATABASE : WebhookType.URL, address))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:9092,broker.example:9092",
                "http://localhost.example/",
                "http://localhost@hook.example/",
                "http://hook.example?@localhost",
                "jdbc:postgresql://localhost/d?PGHOST=db.example",
                "jdbc:h2:tcp://db.example/x",
                "${secret:url}",
                "http://${secret:host}/"
            })
    void theseMayNotBe(String address) {
        assertThat(Addresses.isOnThisMachine(SqlConnector.DATABASE, address)).isFalse();
    }
}
