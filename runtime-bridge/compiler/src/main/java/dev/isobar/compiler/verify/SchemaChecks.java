package dev.isobar.compiler.verify;

import dev.isobar.api.Field;
import dev.isobar.api.Secrets;
import dev.isobar.components.avro.AvroFormat;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.protobuf.ProtobufFormat;
import dev.isobar.components.schema.SchemaFormat;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.SchemaFile;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads a card's Avro or Protobuf schema file before a run. It contacts no registry. */
public final class SchemaChecks {
    private SchemaChecks() {}

    /** What is wrong with the file, or with writing a sink's input in its schema. */
    static Optional<Problem> problem(CheckedComponent card, SchemaFile file) {
        try {
            if (card.type().about().role() == ComponentType.Role.SINK
                    && card.input().isPresent()) {
                format(file, card.input().get().fields())
                        .mayOmit(card.type().besideMessage(card.values()))
                        .encoder(Secrets.NONE);
            } else {
                format(file, List.of()).test(Secrets.NONE);
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Problem.error(card.at(SchemaFile.PATH), String.valueOf(e.getMessage())));
        }
    }

    /** The fields of the card's schema file. Empty if it names none. */
    public static Optional<Schema> proposeFields(CheckedComponent card) throws IOException {
        SchemaFile file = SchemaFile.of(card.values()).orElse(null);
        if (file == null) {
            return Optional.empty();
        }
        return Optional.of(FieldProposal.of(format(file, List.of()).findColumns(List.of(), Secrets.NONE), card)
                .orElseThrow(() -> new IOException(file.path().getFileName() + " has no fields to propose")));
    }

    private static SchemaFormat format(SchemaFile file, List<Field> fields) {
        Field[] all = fields.toArray(Field[]::new);
        return (file.format().equals("avro") ? AvroFormat.of(all) : ProtobufFormat.of(file.message(), all))
                .schemaFile(InputFile.onDisk(file.path().toString()));
    }
}
