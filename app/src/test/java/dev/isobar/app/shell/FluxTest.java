package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.ParallelismField;
import dev.isobar.model.Topology;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.SharedTables;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class FluxTest extends WindowTest {
    private static final String FLUX = """
            name: orders
            components:
              - {id: pool, className: shop.Pool, constructorArgs: ["${host}"], properties: [{name: password, value: hunter2}]}
            spouts:
              - {id: read, className: shop.Reader, constructorArgs: [ref: pool], parallelism: "${threads}"}
            bolts:
              - {id: write, className: shop.Writer, constructorArgs: [ref: pool]}
            streams:
              - {from: read, to: write, grouping: {type: SHUFFLE, streamId: paid}}
            """;

    @Test
    void aFluxFileIsImportedEditedAndExported() throws Exception {
        start();
        user.chooses.add(Files.writeString(folder.resolve("shop.yaml"), FLUX));
        user.press("Import Flux…");
        user.type("Filter file", "missing.properties");
        user.press("Import");
        user.sees(".fault", "missing.properties: there is no such file");
        Files.writeString(folder.resolve("missing.properties"), "host=db");
        user.press("Import");

        user.sees(".remark", "host = db");
        user.sees(".remark", "shop.Writer");
        user.sees(".remark", "orders-password (shop.yaml:3): its value from the Flux file is in the keychain");

        user.press("Close");
        user.seesCards("read", "write");
        user.press("Set threads");
        user.enter("Class", "shop.BigPool");
        user.select("write");
        user.enter("Executors", "${threads}");

        Topology saved = save(folder.resolve("shop/orders.topology.yaml"));
        assertThat(saved.parameters()).containsOnlyKeys("host", "threads");
        assertThat(Recipe.named(saved.shared(), SharedTables.OBJECTS)
                        .get(0)
                        .recipe()
                        .className())
                .isEqualTo("shop.BigPool");
        assertThat(saved.component("write").orElseThrow().count(ParallelismField.EXECUTORS))
                .isEqualTo("${threads}");

        user.chooses.add(folder.resolve("out.yaml"));
        user.command("Export as Flux");
        user.type("Workers' Java", "11");
        user.press("Export…");
        user.sees(".fault", "give a whole number from 17");
        user.type("Workers' Java", "21");
        user.press("Export…");
        user.eventually(() -> assertThat(folder.resolve("out.yaml"))
                .content()
                .contains("shop.BigPool")
                .doesNotContain("hunter2"));
    }
}
