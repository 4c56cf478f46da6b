package dev.isobar.cluster.compiled;

import static java.io.ObjectStreamConstants.SC_EXTERNALIZABLE;
import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;
import static java.io.ObjectStreamConstants.STREAM_MAGIC;
import static java.io.ObjectStreamConstants.STREAM_VERSION;
import static java.io.ObjectStreamConstants.TC_ARRAY;
import static java.io.ObjectStreamConstants.TC_BLOCKDATA;
import static java.io.ObjectStreamConstants.TC_BLOCKDATALONG;
import static java.io.ObjectStreamConstants.TC_CLASS;
import static java.io.ObjectStreamConstants.TC_CLASSDESC;
import static java.io.ObjectStreamConstants.TC_ENDBLOCKDATA;
import static java.io.ObjectStreamConstants.TC_ENUM;
import static java.io.ObjectStreamConstants.TC_LONGSTRING;
import static java.io.ObjectStreamConstants.TC_NULL;
import static java.io.ObjectStreamConstants.TC_OBJECT;
import static java.io.ObjectStreamConstants.TC_PROXYCLASSDESC;
import static java.io.ObjectStreamConstants.TC_REFERENCE;
import static java.io.ObjectStreamConstants.TC_STRING;
import static java.io.ObjectStreamConstants.baseWireHandle;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Java's serialization format as plain data. It loads no class, so the bytes may come from anyone. */
final class SerializedObjects {
    private static final int MAX_DEPTH = 400;
    private static final int MAX_SUPERCLASSES = 64;

    private final DataInputStream in;
    private final List<Object> handles = new ArrayList<>();
    private final List<Instance> instances = new ArrayList<>();

    /** An object, an array or an enum constant. Equal only to itself, since objects can refer to each other in circles. */
    static final class Instance {
        final String className;

        /** Each a String, a Long or an Instance. One that is null, zero or false is left out. */
        final Map<String, Object> fields = new LinkedHashMap<>();

        /** An array's elements, or what the class wrote itself, as collections do. */
        final List<Object> items = new ArrayList<>();

        /** Those of its fields that a class from outside Storm and the JDK declares. */
        final List<String> ownFields = new ArrayList<>();

        private Instance(String className) {
            this.className = className;
        }

        Optional<Instance> field(String name) {
            return fields.get(name) instanceof Instance found ? Optional.of(found) : Optional.empty();
        }

        <T> List<T> items(Class<T> type) {
            return items.stream().filter(type::isInstance).map(type::cast).toList();
        }
    }

    private record Member(char type, String name) {}

    private static final class ClassDescriptor {
        final List<Member> members = new ArrayList<>();
        String name = "";
        int flags;

        /** The class and its superclasses, the topmost first. */
        List<ClassDescriptor> hierarchy = List.of();
    }

    private SerializedObjects(byte[] bytes) {
        in = new DataInputStream(new ByteArrayInputStream(bytes));
    }

    /** The objects in the order that they begin, as far as the bytes can be followed. */
    static List<Instance> read(byte[] bytes) {
        SerializedObjects reader = new SerializedObjects(bytes);
        try {
            if (reader.in.readShort() == STREAM_MAGIC && reader.in.readShort() == STREAM_VERSION) {
                reader.next(0);
            }
            return reader.instances;
        } catch (IOException unknownForm) {
            // A class that writes its fields in a way of its own cannot be followed without its code.
            return reader.instances;
        }
    }

    private @Nullable Object next(int depth) throws IOException {
        return content(in.readByte(), depth + 1);
    }

    private @Nullable Object content(byte tag, int depth) throws IOException {
        require(depth <= MAX_DEPTH);
        return switch (tag) {
            case TC_NULL -> null;
            case TC_REFERENCE -> {
                long handle = (long) in.readInt() - baseWireHandle;
                require(handle >= 0 && handle < handles.size());
                yield handles.get((int) handle);
            }
            case TC_STRING -> remember(in.readUTF());
            case TC_LONGSTRING -> remember(new String(in.readNBytes(length(in.readLong())), UTF_8));
            case TC_CLASSDESC, TC_PROXYCLASSDESC -> classDescriptor(tag == TC_PROXYCLASSDESC, depth);
            case TC_CLASS -> remember(type(depth).name);
            case TC_OBJECT -> object(type(depth), depth);
            case TC_ARRAY -> array(type(depth), depth);
            case TC_ENUM -> {
                Instance constant = remember(new Instance(type(depth).name));
                next(depth);
                yield constant;
            }
            case TC_BLOCKDATA, TC_BLOCKDATALONG -> {
                in.skipNBytes(length(tag == TC_BLOCKDATA ? in.readUnsignedByte() : in.readInt()));
                yield null;
            }
            default -> throw new IOException("Unknown tag " + tag);
        };
    }

    private ClassDescriptor classDescriptor(boolean proxy, int depth) throws IOException {
        ClassDescriptor type = remember(new ClassDescriptor());
        if (proxy) {
            type.name = Proxy.class.getName();
            for (int interfaces = length(in.readInt()); interfaces > 0; interfaces--) {
                in.readUTF();
            }
        } else {
            type.name = in.readUTF();
            in.skipNBytes(Long.BYTES);
            type.flags = in.readByte();
            for (int count = in.readUnsignedShort(); count > 0; count--) {
                Member member = new Member((char) in.readUnsignedByte(), in.readUTF());
                if (isReference(member.type())) {
                    next(depth);
                }
                type.members.add(member);
            }
        }
        annotation(new ArrayList<>(), depth);
        List<ClassDescriptor> above = next(depth) instanceof ClassDescriptor parent ? parent.hierarchy : List.of();
        require(above.size() < MAX_SUPERCLASSES);
        type.hierarchy = Stream.concat(above.stream(), Stream.of(type)).toList();
        return type;
    }

    private ClassDescriptor type(int depth) throws IOException {
        if (next(depth) instanceof ClassDescriptor type) {
            return type;
        }
        throw new IOException("No class where one is due");
    }

    private Instance object(ClassDescriptor type, int depth) throws IOException {
        Instance object = remember(new Instance(type.name));
        instances.add(object);
        for (ClassDescriptor level : type.hierarchy) {
            for (Member member : skipsItsFields(level) ? List.<Member>of() : level.members) {
                Object value = value(member.type(), depth);
                if (value != null) {
                    object.fields.put(member.name(), value);
                    if (level.equals(type) || !level.name.matches("(java|org\\.apache\\.storm\\.topology)\\..*")) {
                        object.ownFields.add(member.name());
                    }
                }
            }
            if ((level.flags & (SC_WRITE_METHOD | SC_EXTERNALIZABLE)) != 0) {
                annotation(object.items, depth);
            }
        }
        return object;
    }

    /** Thrift's classes list their fields, and then write a block of their own in place of them. */
    private boolean skipsItsFields(ClassDescriptor level) throws IOException {
        in.mark(1);
        int tag = in.read();
        in.reset();
        return (tag == TC_BLOCKDATA || tag == TC_BLOCKDATALONG)
                && (level.flags & SC_WRITE_METHOD) != 0
                && level.members.stream().allMatch(member -> isReference(member.type()));
    }

    private Instance array(ClassDescriptor type, int depth) throws IOException {
        Instance array = remember(new Instance(type.name));
        require(type.name.length() > 1);
        char element = type.name.charAt(1);
        for (int count = length(in.readInt()); count > 0; count--) {
            Object value = value(element, depth);
            if (value != null && isReference(element)) {
                array.items.add(value);
            }
        }
        return array;
    }

    private void annotation(List<Object> items, int depth) throws IOException {
        for (byte tag = in.readByte(); tag != TC_ENDBLOCKDATA; tag = in.readByte()) {
            Optional.ofNullable(content(tag, depth + 1)).ifPresent(items::add);
        }
    }

    /** A float or a double stays as its bits. */
    private @Nullable Object value(char type, int depth) throws IOException {
        if (isReference(type)) {
            return next(depth);
        }
        long bits = switch (type) {
            case 'B', 'Z' -> in.readByte();
            case 'C', 'S' -> in.readShort();
            case 'I', 'F' -> in.readInt();
            case 'J', 'D' -> in.readLong();
            default -> throw new IOException("Unknown type " + type);
        };
        return bits == 0 ? null : bits;
    }

    private static boolean isReference(char type) {
        return type == 'L' || type == '[';
    }

    private int length(long claimed) throws IOException {
        require(claimed >= 0 && claimed <= in.available());
        return (int) claimed;
    }

    private <T> T remember(T value) {
        handles.add(value);
        return value;
    }

    private static void require(boolean holds) throws IOException {
        if (!holds) {
            throw new IOException("The stream is damaged, or nested too deeply");
        }
    }
}
