package dev.isobar.components.testing;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.file.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Fields, schema files and messages for the tests of formats. */
public final class Messages {
    private Messages() {}

    /** From their spelling, such as {@code id: long, note: string?}. */
    public static Field[] fields(String spelling) {
        return ((Type.RecordOf) Type.of("record<" + spelling + ">")).fields().toArray(Field[]::new);
    }

    /** The fields that a format proposes, spelled in the same way. */
    public static String spelled(List<FoundColumn> columns) {
        return columns.stream()
                .map(column -> new Field(column.title(), column.type(), column.optional()).toString())
                .collect(joining(", "));
    }

    public static InputFile file(Path folder, String name, String text) throws IOException {
        return InputFile.onDisk(Files.writeString(folder.resolve(name), text).toString());
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    public static List<Object> read(Format format, byte[] message) throws Exception {
        return format.decoder(Given.SECRETS).decode(message);
    }

    public static byte[] written(Format format, Object... values) throws Exception {
        return format.encoder(Given.SECRETS).encode(new Row(format.names(), Arrays.asList(values)));
    }
}
