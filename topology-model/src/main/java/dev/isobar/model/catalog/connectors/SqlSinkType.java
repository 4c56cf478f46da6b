package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.SideEffects;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

public final class SqlSinkType extends DeclaredType implements SqlConnector {
    public static final Property KEY = Property.optional(
            "key",
            "Upsert by",
            Kind.INPUT_FIELDS,
            "A tuple updates the row that has these fields' values. With none, each tuple is a new row.");
    public static final Property CREATE = Property.optional(
                    "create",
                    "Create the table",
                    Kind.FLAG,
                    "Makes it if it is missing. One that exists is never emptied, and gets a column only if you agree.")
            .orElse("true");

    private static final Property FIELD = Property.required("field", "Field", Kind.INPUT_FIELD, "One of the input's.");
    private static final Property COLUMN =
            Property.required("column", "Column", Kind.TEXT, "The one that it is written to.");
    public static final Property COLUMNS = Property.optional(
                    "columns",
                    "Columns",
                    Kind.TABLE,
                    "For a field whose column has another name. A renamed field keeps its column by a row here.")
            .withColumns(FIELD, COLUMN)
            .foldedUnder("Column names");
    public static final SqlSinkType TYPE = new SqlSinkType();

    private SqlSinkType() {
        super(
                "sql-sink",
                "SQL sink",
                Role.SINK,
                "fth-database",
                "Inserts or upserts into a table",
                "Writes each field to the column of its name, in batches, and acks once they are committed. A"
                        + " row that the table refuses, or would round or cut, is rejected."
                        + ReplayHelp.WRITTEN_ONCE
                        + ReplayHelp.NEVER_STALE,
                List.of(KEY, CREATE, COLUMNS));
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(KEY)).filter(key -> !key.isEmpty());
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        SqlConnector.checkDatabase(values, fault);
        Set<String> taken = new HashSet<>();
        input.names().stream()
                .map(field -> columnOf(field, values))
                .filter(column -> !taken.add(column))
                .forEach(column -> fault.accept(COLUMNS, "Two fields would be written to the column " + column));
        input.select(values.names(KEY)).fields().stream()
                .filter(Field::optional)
                .forEach(field -> fault.accept(KEY, field.name() + " is optional, and a key cannot be null"));
    }

    @Override
    public boolean isReadable() {
        return true;
    }

    @Override
    public boolean isExact(Values values) {
        return true;
    }

    @Override
    public Map<Property, Value> whenWired(InputMeanings inputs, Values values) {
        return OverwriteCheck.losslessKey(inputs)
                .filter(key -> values.get(KEY).isEmpty())
                .map(key -> Map.<Property, Value>of(KEY, new Value.Names(key)))
                .orElse(Map.of());
    }

    @Override
    public List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return OverwriteCheck.adviseOn(KEY, "Insert each tuple as a new row", inputs, values, column -> true);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return ConnectorCode.chain(
                writing("sql.SqlSink", input, values, code),
                values.rows(COLUMNS).stream()
                        .map(row -> "from(%s, %s)"
                                .formatted(JavaText.literal(row.text(COLUMN)), JavaText.literal(row.text(FIELD))))
                        .toList());
    }

    @Override
    public String requirement(Schema input, Values values, Code code) {
        return writing("sql.TableRequirement", input, values, code);
    }

    /** The sink and its requirement are described by the same calls. */
    private String writing(String builder, Schema input, Values values, Code code) {
        List<String> calls = new ArrayList<>();
        input.fields()
                .forEach(field ->
                        calls.add(ConnectorCode.field(field, ResolvedText.of(columnOf(field.name(), values)), code)));
        stateKey(values)
                .ifPresent(key -> calls.add("upsertBy("
                        + code.names(key.stream()
                                .map(field -> columnOf(field, values))
                                .toList()) + ")"));
        if (values.flag(CREATE)) {
            calls.add("creatingTheTable()");
        }
        return ConnectorCode.chain(code.create(builder, client(values, code)), calls);
    }

    /** The sink creates its embedded database, so a test gets one of its own. */
    @Override
    public SideEffects sideEffects(Values values) {
        return embeddedFile(values).isPresent() ? SideEffects.NONE : SideEffects.SERVICE;
    }

    /** The table may have rows already, which a new column would leave behind. */
    @Override
    public Map<Property, Value> afterInputRename(FieldRename rename, Values written) {
        return rename.isOfMember()
                ? Map.of()
                : Map.of(
                        COLUMNS,
                        (written.isSet(TABLE) ? rename : rename.asCorrection())
                                .listingTitle(written.get(COLUMNS), FIELD, COLUMN));
    }

    @Override
    public boolean keepsWrittenNames() {
        return true;
    }

    private static String columnOf(String field, Values values) {
        return values.rows(COLUMNS).stream()
                .filter(row -> row.text(FIELD).equals(field))
                .findFirst()
                .map(row -> row.text(COLUMN))
                .orElse(field);
    }
}
