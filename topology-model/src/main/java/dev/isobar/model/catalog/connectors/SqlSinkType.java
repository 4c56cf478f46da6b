package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.SideEffects;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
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
                List.of(KEY, CREATE));
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(KEY)).filter(key -> !key.isEmpty());
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        SqlConnector.checkDatabase(values, fault);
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
        return writing("sql.SqlSink", input, values, code);
    }

    @Override
    public String requirement(Schema input, Values values, Code code) {
        return writing("sql.TableRequirement", input, values, code);
    }

    /** The sink and its requirement are described by the same calls. */
    private String writing(String builder, Schema input, Values values, Code code) {
        List<String> calls = new ArrayList<>();
        input.fields().forEach(field -> calls.add(ConnectorCode.field(field, code)));
        stateKey(values).ifPresent(key -> calls.add("upsertBy(" + code.names(key) + ")"));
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
}
