package dev.isobar.compiler.jar;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;

/**
 * The table at the start of a class file that has all of its names and texts (JVM specification, 4.4). The rest of the
 * file refers to it by index, so a name can be changed without reading the code, whichever Java compiled it.
 */
final class ConstantPool {
    private static final int MAGIC = 0xCAFEBABE;

    /** The magic number and the version. */
    private static final int HEADER_BYTES = 8;

    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;

    private ConstantPool() {}

    /** A file that is no class is returned as it is. */
    static byte[] rewrite(byte[] classFile, UnaryOperator<String> change) throws IOException {
        if (classFile.length <= HEADER_BYTES || ByteBuffer.wrap(classFile).getInt() != MAGIC) {
            return classFile;
        }
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(classFile.length);
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(in.readNBytes(HEADER_BYTES));
        int count = in.readUnsignedShort();
        out.writeShort(count);
        for (int index = 1; index < count; ) {
            int tag = in.readUnsignedByte();
            out.write(tag);
            if (tag == UTF8) {
                out.writeUTF(change.apply(in.readUTF()));
            } else {
                out.write(in.readNBytes(sizeOf(tag)));
            }
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        in.transferTo(out);
        return bytes.toByteArray();
    }

    private static int sizeOf(int tag) throws IOException {
        return switch (tag) {
            case 7, 8, 16, 19, 20 -> 2; // Class, String, MethodType, Module, Package
            case 15 -> 3; // MethodHandle
            case 3, 4, 9, 10, 11, 12, 17, 18 -> 4; // Integer, Float, and those with two indexes
            case LONG, DOUBLE -> 8;
            default -> throw new IOException("it has a constant of the unknown kind " + tag);
        };
    }
}
