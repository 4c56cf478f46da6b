package dev.isobar.components.schema;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** What a registry's serializers put before each message: a zero byte, and the schema's id in four bytes. */
public final class RegistryPrefix {
    public static final int LENGTH = 5;

    private RegistryPrefix() {}

    public static boolean isOn(byte[] message) {
        return message.length >= LENGTH && message[0] == 0;
    }

    public static int schemaId(byte[] message) {
        return ByteBuffer.wrap(message).getInt(1);
    }

    public static byte[] add(int schemaId, byte[] body) {
        return ByteBuffer.allocate(LENGTH + body.length)
                .put((byte) 0)
                .putInt(schemaId)
                .put(body)
                .array();
    }

    public static byte[] remove(byte[] message) {
        return Arrays.copyOfRange(message, LENGTH, message.length);
    }
}
