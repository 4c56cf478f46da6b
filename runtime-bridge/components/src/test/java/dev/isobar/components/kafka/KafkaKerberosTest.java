package dev.isobar.components.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Secrets;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Kdc;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class KafkaKerberosTest {
    @Test
    void aConnectionTestLogsInWithAKeytabAndSaysWhatIsMissingWithoutOne() throws Exception {
        try (Kdc kdc = new Kdc();
                KafkaBroker broker = KafkaBroker.withKerberos(kdc)) {
            broker.createTopic("orders", 2);
            Path keytab = kdc.add("robot");
            KafkaTopic topic = new KafkaTopic(broker.secureServers(), "orders")
                    .overTls()
                    .setting("ssl.truststore.type", "PEM")
                    .setting("ssl.truststore.location", broker.certificate().toString());

            assertThat(topic.kerberos("robot", keytab.toString()).test(Secrets.NONE))
                    .contains("has 2 partitions");
            assertThatThrownBy(() -> topic.kerberos("ann", keytab.toString()).test(Secrets.NONE))
                    .hasMessageContainingAll("cannot be logged in to as ann", keytab.toString());
            assertThatThrownBy(() -> topic.kerberos("ann", "").test(Secrets.NONE))
                    .hasMessageContainingAll("needs a Kerberos ticket of ann", "kinit", "AutoTGT");
        }
    }
}
