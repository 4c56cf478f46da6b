package dev.isobar.components.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.isobar.components.schema.SchemaDocument;
import dev.isobar.components.schema.SchemaException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Links the files of a schema, each of which is .proto text or a descriptor. */
final class ProtoFiles {
    static final String USE_A_DESCRIPTOR_SET =
            "Use a descriptor set, which protoc makes with --include_imports -o FILE";

    /** No .proto text matches, since that has spaces or braces. */
    private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/]+=*");

    private final Map<String, FileDescriptorProto> descriptors = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, FileDescriptor> built = new HashMap<>();
    private final Set<String> begun = new HashSet<>();

    private ProtoFiles() {
        built.put(DescriptorProtos.getDescriptor().getName(), DescriptorProtos.getDescriptor());
    }

    static FileDescriptor build(SchemaDocument schema) throws SchemaException {
        ProtoFiles files = new ProtoFiles();
        try {
            for (SchemaDocument part : schema.withReferences()) {
                if (BASE_64.matcher(part.text()).matches()) {
                    files.descriptors.put(
                            part.name(),
                            FileDescriptorProto.parseFrom(Base64.getDecoder().decode(part.text())));
                } else {
                    files.texts.put(part.name(), part.text());
                }
            }
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw new SchemaException("it is neither .proto text nor a descriptor: " + e.getMessage(), e);
        }
        return files.build(schema.name());
    }

    private FileDescriptor build(String path) throws SchemaException {
        FileDescriptor known = built.get(path);
        if (known != null) {
            return known;
        }
        if (!begun.add(path)) {
            throw new SchemaException(path + " imports itself");
        }
        if (!descriptors.containsKey(path)) {
            new ProtoText(texts).compile(path).forEach(descriptors::putIfAbsent);
        }
        FileDescriptorProto.Builder file =
                requireNonNull(descriptors.get(path)).toBuilder().setName(path);
        if (!file.hasEdition()) {
            // Otherwise proto2 replaces bytes that are not UTF-8, and says nothing.
            file.getOptionsBuilder().setJavaStringCheckUtf8(true);
        }
        List<FileDescriptor> imports = new ArrayList<>();
        for (String imported : file.getDependencyList()) {
            imports.add(build(imported));
        }
        try {
            FileDescriptor linked = FileDescriptor.buildFrom(file.build(), imports.toArray(FileDescriptor[]::new));
            built.put(path, linked);
            return linked;
        } catch (DescriptorValidationException | IllegalArgumentException e) {
            throw new SchemaException("it is not a valid Protobuf schema: " + e.getMessage(), e);
        }
    }

    /** The file of a set that defines this message, or else the last, which is the one that protoc was given. */
    static SchemaDocument inDescriptorSet(byte[] set, String message) throws SchemaException {
        List<FileDescriptorProto> files;
        try {
            files = FileDescriptorSet.parseFrom(set).getFileList();
        } catch (InvalidProtocolBufferException e) {
            files = List.of();
        }
        Map<String, SchemaDocument> documents = new HashMap<>();
        SchemaDocument last = null;
        SchemaDocument defining = null;
        // protoc lists each file after those that it imports.
        for (FileDescriptorProto file : files) {
            List<SchemaDocument> references = file.getDependencyList().stream()
                    .filter(path -> documents.containsKey(path)
                            && StandardImports.text(path).isEmpty())
                    .map(path -> requireNonNull(documents.get(path)))
                    .toList();
            last = new SchemaDocument(
                    file.getName(), Base64.getEncoder().encodeToString(file.toByteArray()), references);
            documents.put(file.getName(), last);
            defining = defines(file, message) ? last : defining;
        }
        if (last == null) {
            throw new SchemaException(
                    "it is not a descriptor set. The name of a file of .proto text must end in .proto");
        }
        return defining == null ? last : defining;
    }

    private static boolean defines(FileDescriptorProto file, String message) {
        return file.getMessageTypeList().stream()
                .flatMap(type -> Stream.of(type.getName(), file.getPackage() + "." + type.getName()))
                .anyMatch(name -> (message + ".").startsWith(name + "."));
    }

    static SchemaException missingImport(String path) {
        return new SchemaException("it imports " + path + ", which it does not hold. " + USE_A_DESCRIPTOR_SET);
    }
}
