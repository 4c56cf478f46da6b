package dev.isobar.components.avro;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.file.BadFileException;
import dev.isobar.components.file.BinaryFormat;
import dev.isobar.components.file.FileFormat;
import dev.isobar.components.file.FileRecords;
import dev.isobar.components.format.WantedColumn;
import dev.isobar.components.schema.ExactValues;
import dev.isobar.components.schema.Projection;
import dev.isobar.components.schema.SchemaDocument;
import dev.isobar.components.schema.SchemaException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro's container files, each of which holds its own schema. */
public final class AvroFile implements BinaryFormat {
    private static final long serialVersionUID = 1;

    /** Whether the stream starts as a container file does. It must support marks, and is left where it was. */
    public static boolean starts(InputStream content) throws IOException {
        content.mark(DataFileConstants.MAGIC.length);
        boolean starts = AvroBlocks.isContainer(content);
        content.reset();
        return starts;
    }

    /** The fields of the file's schema. */
    public static List<FoundColumn> findColumns(String name, InputStream content) throws IOException {
        return AvroTypes.propose(schemaOf(name, new AvroBlocks(name, content)), false).stream()
                .map(field -> new FoundColumn(field.name(), field.type(), field.optional()))
                .toList();
    }

    private static Schema schemaOf(String name, AvroBlocks blocks) throws BadFileException {
        try {
            return AvroFormat.parse(SchemaDocument.of(name, blocks.schema()));
        } catch (SchemaException e) {
            throw new BadFileException("The schema in " + name + ": " + e.getMessage());
        }
    }

    @Override
    public FileFormat reading(List<WantedColumn> columns) {
        return (name, content) -> {
            try {
                return new Pass(name, content, new Projection(columns));
            } catch (IOException e) {
                content.close();
                throw e;
            }
        };
    }

    /** A record's origin has its number in place of a line. */
    private static final class Pass implements FileRecords {
        private final String name;
        private final InputStream content;
        private final Projection projection;
        private final AvroBlocks blocks;
        private final AvroReader reader;
        private byte[] block = new byte[0];
        private BinaryDecoder in = DecoderFactory.get().binaryDecoder(block, null);
        private long leftInBlock;
        private long number;
        private int start;
        private @Nullable Object current;

        Pass(String name, InputStream content, Projection projection) throws IOException {
            this.name = name;
            this.content = content;
            this.projection = projection;
            this.blocks = new AvroBlocks(name, content);
            this.reader = new AvroReader(schemaOf(name, blocks), null);
        }

        @Override
        public boolean advance() throws IOException {
            while (leftInBlock == 0) {
                if (in.remainingBytes() > 0) {
                    throw blocks.damaged();
                }
                Optional<AvroBlocks.Block> next = blocks.next();
                if (next.isEmpty()) {
                    return false;
                }
                block = next.get().bytes().toArray();
                leftInBlock = next.get().records();
                in = DecoderFactory.get().binaryDecoder(block, null);
            }
            leftInBlock--;
            number++;
            start = block.length - in.remainingBytes();
            try {
                current = reader.next(in);
                return true;
            } catch (BadValueException e) {
                // Nothing marks where the next record starts.
                throw new BadFileException(name + " cannot be read from record " + number + " on: " + e.getMessage());
            }
        }

        @Override
        public Source.Item item(long position) {
            Origin origin = new Origin(name, number);
            try {
                return new Source.Good(origin, Source.ONLY_SPLIT, position, projection.of(current));
            } catch (BadValueException e) {
                return new Source.Bad(origin, Source.ONLY_SPLIT, position, BadValueException.reason(e), text());
            }
        }

        /** The current record as JSON, or else as its bytes. */
        @Override
        public String text() {
            try {
                return current == null ? "null" : ExactValues.text(current);
            } catch (BadValueException unreadable) {
                return "base64:" + Bytes.of(Arrays.copyOfRange(block, start, block.length - in.remainingBytes()));
            }
        }

        @Override
        public void close() throws IOException {
            content.close();
        }
    }
}
