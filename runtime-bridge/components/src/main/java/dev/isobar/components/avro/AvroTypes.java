package dev.isobar.components.avro;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.schema.MapValue;
import dev.isobar.components.schema.Projection;
import dev.isobar.components.schema.ProposedTypes;
import dev.isobar.components.schema.SchemaException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Proposes fields from an Avro schema, and derives a schema from fields. */
final class AvroTypes {
    /** With microseconds for timestamps, this is what databases and Avro's libraries in other languages can all read. */
    private static final LogicalTypes.Decimal DERIVED_DECIMAL = LogicalTypes.decimal(38, 9);

    private final ProposedTypes proposed = new ProposedTypes();
    private final boolean evolves;

    private AvroTypes(boolean evolves) {
        this.evolves = evolves;
    }

    /** @param evolves whether messages may have other versions of the schema, which can lack a field that has a default */
    static List<Field> propose(Schema schema, boolean evolves) throws SchemaException {
        AvroTypes types = new AvroTypes(evolves);
        List<Schema> branches = branches(schema);
        return branches.stream().allMatch(branch -> branch.getType() == Schema.Type.RECORD)
                ? types.members(branches, 0)
                : List.of(types.field(Projection.WHOLE_MESSAGE, schema, 0));
    }

    /** The types that a value other than null can have. */
    static List<Schema> branches(Schema schema) {
        return (schema.isUnion() ? schema.getTypes() : List.of(schema))
                .stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
    }

    /** The fields of all these records. One that not all of them have is optional. */
    private List<Field> members(List<Schema> records, int depth) throws SchemaException {
        Map<String, List<Field>> byName = new LinkedHashMap<>();
        for (Schema record : records) {
            for (Field member : proposed.members(record.getFullName(), () -> members(record, depth))) {
                byName.computeIfAbsent(member.name(), name -> new ArrayList<>()).add(member);
            }
        }
        return byName.values().stream()
                .map(alike -> new Field(
                        alike.get(0).name(),
                        common(alike.stream().map(Field::type).toList()),
                        alike.size() < records.size() || alike.stream().anyMatch(Field::optional)))
                .toList();
    }

    private List<Field> members(Schema record, int depth) throws SchemaException {
        List<Field> members = new ArrayList<>();
        for (Schema.Field member : record.getFields()) {
            Field field = field(member.name(), member.schema(), depth);
            members.add(
                    new Field(field.name(), field.type(), field.optional() || (evolves && member.hasDefaultValue())));
        }
        return members;
    }

    private Field field(String name, Schema schema, int depth) throws SchemaException {
        List<Type> types = new ArrayList<>();
        for (Schema branch : branches(schema)) {
            types.add(type(branch, depth));
        }
        return new Field(name, common(types), schema.isNullable());
    }

    private static Type common(List<Type> types) {
        return types.stream().distinct().count() == 1 ? types.get(0) : Type.STRING;
    }

    private Type type(Schema schema, int depth) throws SchemaException {
        boolean nests = ProposedTypes.canNest(depth);
        return switch (schema.getType()) {
            case RECORD -> nests ? ProposedTypes.record(members(List.of(schema), depth + 1)) : Type.STRING;
            case ARRAY -> nests ? listOf(field("", schema.getElementType(), depth + 1)) : Type.STRING;
            case MAP -> nests ? MapValue.type(Type.STRING, field("", schema.getValueType(), depth + 2)) : Type.STRING;
            default -> AvroScalar.of(schema).type;
        };
    }

    private static Type listOf(Field item) {
        return new Type.ListOf(item.type(), item.optional());
    }

    static Schema derive(Type.RecordOf row) throws SchemaException {
        try {
            return schema(row, false, "isobar.Record");
        } catch (AvroRuntimeException e) {
            throw new SchemaException("No Avro schema can be derived from the fields: " + e.getMessage(), e);
        }
    }

    /** @param name for a record. It is the path to the record, so that it is unique, and stays as other fields change */
    private static Schema schema(Type type, boolean optional, String name) {
        Schema schema = switch (type.kind()) {
            case STRING, OBJECT -> Schema.create(Schema.Type.STRING);
            case LONG -> Schema.create(Schema.Type.LONG);
            case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case BYTES -> Schema.create(Schema.Type.BYTES);
            case DECIMAL -> DERIVED_DECIMAL.addToSchema(Schema.create(Schema.Type.BYTES));
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case LIST -> {
                Type.ListOf list = (Type.ListOf) type;
                yield Schema.createArray(schema(list.item(), list.optional(), name));
            }
            case RECORD ->
                Schema.createRecord(
                        name,
                        null,
                        null,
                        false,
                        ((Type.RecordOf) type)
                                .fields().stream()
                                        .map(field -> member(field, name))
                                        .toList());
        };
        return optional ? Schema.createUnion(Schema.create(Schema.Type.NULL), schema) : schema;
    }

    /** An optional field has a default, so that adding one is a compatible change. */
    private static Schema.Field member(Field field, String record) {
        String name = record.substring(0, record.lastIndexOf('.') + 1) + field.name() + ".Record";
        return new Schema.Field(
                field.name(),
                schema(field.type(), field.optional(), name),
                null,
                field.optional() ? JsonProperties.NULL_VALUE : null);
    }
}
