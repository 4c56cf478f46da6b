package dev.isobar.components.kafka;

import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.schema.SchemaFormat;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.util.List;

/** A topic of Avro or Protobuf, for "Test connection" and "Propose". */
public record TopicWithSchema(KafkaTopic topic, SchemaFormat format) implements Service {
    @Override
    public String test(Secrets secrets) throws IOException {
        return (topic.test(secrets) + " " + format.test(secrets)).strip();
    }

    @Override
    public List<FoundColumn> findColumns(Secrets secrets) throws IOException {
        return format.findColumns(topic.latestMessages(secrets), secrets);
    }
}
