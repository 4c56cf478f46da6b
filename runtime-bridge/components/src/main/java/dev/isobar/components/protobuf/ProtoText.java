package dev.isobar.components.protobuf;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.InvalidProtocolBufferException;
import com.squareup.wire.schema.ErrorCollector;
import com.squareup.wire.schema.Linker;
import com.squareup.wire.schema.Loader;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.ProtoFile;
import com.squareup.wire.schema.ProtoType;
import com.squareup.wire.schema.Schema;
import com.squareup.wire.schema.internal.SchemaEncoder;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import dev.isobar.components.schema.SchemaException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compiles .proto text to descriptors with Wire, which otherwise loads files only from a file system. */
final class ProtoText implements Loader {
    private final Map<String, String> texts;

    /** @param texts by the path that imports name them by */
    ProtoText(Map<String, String> texts) {
        this.texts = texts;
    }

    static ProtoFileElement parse(String path, String text) throws SchemaException {
        try {
            return ProtoParser.Companion.parse(Location.get(path), text);
        } catch (RuntimeException | StackOverflowError e) {
            throw invalid(e);
        }
    }

    /** The descriptors of this file and of all that it imports, by path. */
    Map<String, FileDescriptorProto> compile(String path) throws SchemaException {
        try {
            Schema schema = new Linker(
                            this,
                            new ErrorCollector(),
                            /* permitPackageCycles= */ true,
                            /* loadExhaustively= */ true,
                            List.of())
                    .link(List.of(load(path)));
            SchemaEncoder encoder = new SchemaEncoder(schema);
            Set<ProtoType> types = schema.getProtoFiles().stream()
                    .flatMap(file -> file.typesAndNestedTypes().stream())
                    .map(type -> type.getType())
                    .collect(Collectors.toSet());
            Map<String, FileDescriptorProto> compiled = new HashMap<>();
            for (ProtoFile file : schema.getProtoFiles()) {
                // This drops the options, which change no value, and some of which the encoder fails on.
                ProtoFile bare = file.retainLinked(types, Set.of());
                compiled.put(
                        file.getLocation().getPath(),
                        FileDescriptorProto.parseFrom(encoder.encode(bare).toByteArray()));
            }
            return compiled;
        } catch (InvalidProtocolBufferException | RuntimeException | StackOverflowError e) {
            throw invalid(e);
        }
    }

    private static SchemaException invalid(Throwable cause) {
        if (cause.getCause() instanceof SchemaException own) {
            return own;
        }
        String fault =
                Objects.toString(cause.getMessage(), "it is nested too deep").replaceAll("\\s+", " ");
        return new SchemaException(
                fault.contains("edition")
                        ? "it uses editions. " + ProtoFiles.USE_A_DESCRIPTOR_SET
                        : "it is not a valid Protobuf schema: " + fault,
                cause);
    }

    @Override
    public ProtoFile load(String path) {
        try {
            String text = Optional.ofNullable(texts.get(path))
                    .or(() -> StandardImports.text(path))
                    .orElseThrow(() -> ProtoFiles.missingImport(path));
            return ProtoFile.Companion.get(parse(path, text));
        } catch (SchemaException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Loader withErrors(ErrorCollector errors) {
        return this;
    }
}
