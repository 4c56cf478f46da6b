package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A format whose messages cannot be read without their schema. The schema is in a file, or in a registry, in which case each
 * message starts with its {@link RegistryPrefix}. With neither, it is derived from the fields.
 */
public abstract class SchemaFormat implements Format {
    private static final long serialVersionUID = 1;
    private static final int MAX_FILE_BYTES = 10_000_000;
    private static final int CACHED_SCHEMAS = 1_000;

    private final SchemaLanguage language;
    private final List<Field> fields;
    private final Map<String, String> paths = new HashMap<>();
    private Set<String> omissible = Set.of();
    private @Nullable InputFile file;
    private @Nullable SchemaRegistry registry;
    private String subject = "";
    private boolean mayRegister = true;

    protected SchemaFormat(SchemaLanguage language, List<Field> fields) {
        this.language = language;
        this.fields = List.copyOf(fields);
    }

    /** Reads the field from a member, or from a path such as {@code user.name}, in place of its name. */
    public SchemaFormat from(String field, String path) {
        paths.put(field, path);
        return this;
    }

    /** Lets the schema lack these fields, since they are written beside the message, as a key is. */
    public SchemaFormat mayOmit(List<String> names) {
        omissible = Set.copyOf(names);
        return this;
    }

    public SchemaFormat schemaFile(InputFile schema) {
        file = schema;
        return this;
    }

    public SchemaFormat registry(SchemaRegistry schemas, String subjectName) {
        registry = schemas;
        subject = subjectName;
        return this;
    }

    /** Writes with a schema that the registry has already: that of the file, or else the subject's latest. */
    public SchemaFormat neverRegistering() {
        mayRegister = false;
        return this;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    /** The schema in a file with this name. */
    protected abstract SchemaDocument document(String name, byte[] content) throws SchemaException;

    /** A schema that holds these fields, as the next version after {@code previous}. */
    protected abstract SchemaDocument derive(Type.RecordOf row, Optional<String> previous) throws SchemaException;

    /**
     * Parses a schema with the format's library.
     *
     * @param registered whether its messages have a registry's prefix
     * @param reader the schema in which to read what was written with {@code schema}, if that is another
     */
    protected abstract ParsedSchema parse(SchemaDocument schema, boolean registered, Optional<SchemaDocument> reader)
            throws SchemaException;

    private Optional<SchemaDocument> inFile() throws IOException {
        if (file == null) {
            return Optional.empty();
        }
        try (InputStream in = file.open()) {
            byte[] content = in.readNBytes(MAX_FILE_BYTES + 1);
            if (content.length > MAX_FILE_BYTES) {
                throw new SchemaException("it has more than 10 MB");
            }
            return Optional.of(document(file.name(), content));
        } catch (NoSuchFileException e) {
            throw new IOException("There is no schema file " + file.location(), e);
        } catch (SchemaException e) {
            throw e.in(file.name());
        }
    }

    /** The text of a schema file, without the byte order mark that some editors add. */
    protected static String text(byte[] content) throws SchemaException {
        try {
            return TextDecoder.withoutMark(TextDecoder.utf8(content));
        } catch (BadValueException e) {
            throw new SchemaException(BadValueException.reason(e), e);
        }
    }

    private ParsedSchema parsed(SchemaDocument schema, Optional<SchemaDocument> reader) throws SchemaException {
        try {
            return parse(schema, registry != null, reader);
        } catch (SchemaException e) {
            throw e.in(schema.name());
        }
    }

    private SchemaDocument fileOrDerived() throws IOException {
        Optional<SchemaDocument> own = inFile();
        return own.isPresent() ? own.get() : derive(new Type.RecordOf(fields), Optional.empty());
    }

    @Override
    public Format.Decoder decoder(Secrets secrets) throws IOException {
        List<Field> wanted = fields.stream()
                .map(field -> omissible.contains(field.name()) ? new Field(field.name(), field.type(), true) : field)
                .toList();
        Projection projection = new Projection(wanted, paths);
        if (registry == null) {
            ParsedSchema schema = parsed(fileOrDerived(), Optional.empty());
            return message -> projection.of(readWithoutRegistry(schema, message));
        }
        Optional<SchemaDocument> reader = inFile();
        if (reader.isPresent()) {
            // A fault in the file must not be blamed on the messages.
            parsed(reader.get(), Optional.empty());
        }
        RegistryClient client = new RegistryClient(registry, language, secrets);
        Map<Integer, Format.Decoder> byId = new HashMap<>();
        return message -> {
            if (!RegistryPrefix.isOn(message)) {
                throw new BadValueException("it does not start with a zero byte and the id of a registry's schema");
            }
            int id = RegistryPrefix.schemaId(message);
            Format.Decoder decoder = byId.get(id);
            if (decoder == null) {
                decoder = fetch(client, id, reader, projection);
                if (byId.size() == CACHED_SCHEMAS) {
                    byId.clear();
                }
                byId.put(id, decoder);
            }
            return decoder.decode(RegistryPrefix.remove(message));
        };
    }

    private static @Nullable Object readWithoutRegistry(ParsedSchema schema, byte[] message) throws BadValueException {
        try {
            return schema.read(message);
        } catch (BadValueException e) {
            throw RegistryPrefix.isOn(message)
                    ? new BadValueException(e.getMessage() + ". If it was written with a schema registry, set that")
                    : e;
        }
    }

    /**
     * The decoder for the messages with this id, which rejects them all if their schema cannot be used. An unknown id has
     * none, since the registry may still learn of it.
     */
    private Format.Decoder fetch(RegistryClient client, int id, Optional<SchemaDocument> reader, Projection projection)
            throws BadValueException, IOException {
        try {
            ParsedSchema schema = parsed(
                    client.withId(id).orElseThrow(() -> new BadValueException("the registry has no schema " + id)),
                    reader);
            return body -> projection.of(schema.read(body));
        } catch (SchemaException e) {
            String reason = String.valueOf(e.getMessage());
            return body -> {
                throw new BadValueException(reason);
            };
        }
    }

    @Override
    public Format.Encoder encoder(Secrets secrets) throws IOException {
        if (registry == null) {
            return encoder(fileOrDerived());
        }
        RegistryClient client = new RegistryClient(registry, language, secrets);
        return new Format.Encoder() {
            private Format.@Nullable Encoder registered;

            @Override
            public byte[] encode(Row row) throws BadValueException, IOException {
                if (registered == null) {
                    registered = registeredEncoder(client);
                }
                return registered.encode(row);
            }
        };
    }

    private Format.Encoder registeredEncoder(RegistryClient client) throws IOException {
        Optional<SchemaDocument> own = inFile();
        if (own.isEmpty() && !mayRegister) {
            RegistryClient.Registered latest = client.latest(subject).orElseThrow(this::noSubject);
            return prefixed(encoder(latest.schema()), latest.id());
        }
        SchemaDocument schema =
                own.isPresent() ? own.get() : derive(new Type.RecordOf(fields), client.latestText(subject));
        // The encoder comes first, so that a schema which does not suit the fields is never registered.
        return prefixed(encoder(schema), client.idOf(subject, schema, mayRegister));
    }

    private static Format.Encoder prefixed(Format.Encoder body, int id) {
        return row -> RegistryPrefix.add(id, body.encode(row));
    }

    private Format.Encoder encoder(SchemaDocument schema) throws SchemaException {
        ParsedSchema parsed = parsed(schema, Optional.empty());
        try {
            return parsed.encoder(new Type.RecordOf(fields), omissible);
        } catch (SchemaException e) {
            throw e.in("The fields do not fit " + schema.name());
        }
    }

    private IOException noSubject() {
        return new IOException(registry + " has no subject " + subject);
    }

    /** Reads the file and asks the registry, changing nothing. Returns a sentence on each. */
    public String test(Secrets secrets) throws IOException {
        List<String> found = new ArrayList<>();
        Optional<SchemaDocument> own = inFile();
        if (own.isPresent()) {
            parsed(own.get(), Optional.empty());
            found.add("The schema in " + own.get().name() + " is valid.");
        }
        if (registry != null) {
            found.add(new RegistryClient(registry, language, secrets)
                    .latest(subject)
                    .map(latest -> "The registry's subject " + subject + " has the schema " + latest.id() + ".")
                    .orElseGet(() -> "The registry has no subject " + subject + " yet."));
        }
        return String.join(" ", found);
    }

    /** The fields of the schema in the file, or else of the newest schema among these messages, or else of the subject. */
    public List<FoundColumn> findColumns(List<byte[]> messages, Secrets secrets) throws IOException {
        if (file == null && registry == null) {
            throw new IOException("Choose a schema file or a schema registry first");
        }
        Optional<byte[]> sample = messages.stream()
                .filter(message -> registry != null && RegistryPrefix.isOn(message))
                .max(Comparator.comparingInt(RegistryPrefix::schemaId));
        SchemaDocument schema = file != null || registry == null
                ? fileOrDerived()
                : newest(new RegistryClient(registry, language, secrets), sample);
        ParsedSchema parsed = parsed(schema, Optional.empty());
        try {
            return parsed.fields(sample.filter(message -> file == null).map(RegistryPrefix::remove)).stream()
                    .map(field -> new FoundColumn(field.name(), field.type(), field.optional()))
                    .toList();
        } catch (SchemaException e) {
            throw e.in(schema.name());
        }
    }

    private SchemaDocument newest(RegistryClient client, Optional<byte[]> sample) throws IOException {
        Optional<SchemaDocument> inUse =
                sample.isEmpty() ? Optional.empty() : client.withId(RegistryPrefix.schemaId(sample.get()));
        return inUse.isPresent()
                ? inUse.get()
                : client.latest(subject).orElseThrow(this::noSubject).schema();
    }
}
