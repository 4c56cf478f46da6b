package dev.isobar.components.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Bytes;
import dev.isobar.components.file.BadFileException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/**
 * The header and the blocks of a container file. Avro's own reader takes a file that is cut off for one that has ended, and
 * allocates whatever length a damaged file claims, so it gets only blocks that have been checked.
 */
final class AvroBlocks {
    private static final int MAX_BYTES = 64_000_000;
    private static final int MAX_HEADER_ENTRIES = 1_000;
    private static final List<String> CODECS = List.of("null", "deflate", "snappy", "zstandard", "bzip2");

    /** @param bytes decompressed */
    record Block(long records, Bytes bytes) {}

    private final String name;
    private final InputStream content;
    private final BinaryDecoder in;
    private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
    private String schema = "";
    private String codec = DataFileConstants.NULL_CODEC;

    AvroBlocks(String name, InputStream file) throws IOException {
        this.name = name;
        this.content = new BufferedInputStream(file);
        this.in = DecoderFactory.get().directBinaryDecoder(content, null);
        if (!isContainer(content)) {
            throw new BadFileException(name + " is not an Avro container file");
        }
        try {
            readHeader();
        } catch (EOFException
                | InvalidNumberEncodingException
                | AvroRuntimeException
                | UnsupportedOperationException e) {
            throw damaged();
        }
        if (!CODECS.contains(codec)) {
            throw new BadFileException(
                    name + " is compressed with " + codec + ". Use one of " + String.join(", ", CODECS));
        }
    }

    static boolean isContainer(InputStream file) throws IOException {
        return Arrays.equals(file.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC);
    }

    private void readHeader() throws IOException {
        int entries = 0;
        for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
            for (long i = 0; i < count; i++) {
                if (++entries > MAX_HEADER_ENTRIES) {
                    throw damaged();
                }
                String key = new String(bytes(), UTF_8);
                String value = new String(bytes(), UTF_8);
                schema = key.equals(DataFileConstants.SCHEMA) ? value : schema;
                codec = key.equals(DataFileConstants.CODEC) ? value : codec;
            }
        }
        in.readFixed(sync);
    }

    String schema() {
        return schema;
    }

    /** Empty at the end of the file. */
    Optional<Block> next() throws IOException {
        content.mark(1);
        if (content.read() < 0) {
            return Optional.empty();
        }
        content.reset();
        try {
            long records = in.readLong();
            byte[] stored = bytes();
            if (records < 0 || records > MAX_BYTES || !Arrays.equals(content.readNBytes(sync.length), sync)) {
                throw damaged();
            }
            return Optional.of(new Block(
                    records, Bytes.of(codec.equals(DataFileConstants.NULL_CODEC) ? stored : decompressed(stored))));
        } catch (EOFException | InvalidNumberEncodingException e) {
            throw damaged();
        }
    }

    private byte[] bytes() throws IOException {
        long length = in.readLong();
        if (length > MAX_BYTES) {
            throw new BadFileException(name + " is damaged, or has a block of more than 64 MB");
        }
        byte[] bytes = content.readNBytes((int) Math.max(0, length));
        if (bytes.length != length) {
            throw damaged();
        }
        return bytes;
    }

    /** Avro offers its codecs only through its reader, which therefore gets a file of this one block. */
    private byte[] decompressed(byte[] stored) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream(stored.length + 100);
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(file, null);
        out.writeFixed(DataFileConstants.MAGIC);
        out.setItemCount(2);
        for (String text : List.of(DataFileConstants.SCHEMA, "\"null\"", DataFileConstants.CODEC, codec)) {
            out.writeString(text);
        }
        out.writeMapEnd();
        out.writeFixed(sync);
        out.writeLong(1);
        out.writeBytes(stored);
        out.writeFixed(sync);
        try (DataFileStream<Object> reader =
                new DataFileStream<>(new ByteArrayInputStream(file.toByteArray()), new GenericDatumReader<>())) {
            ByteBuffer block = reader.nextBlock();
            byte[] bytes = new byte[block.remaining()];
            block.get(bytes);
            return bytes;
        } catch (IOException | RuntimeException e) {
            throw new BadFileException(name + " has a block that cannot be decompressed: " + e.getMessage());
        }
    }

    BadFileException damaged() {
        return new BadFileException(name + " is an Avro file that is damaged or cut off");
    }
}
