package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

public final class SqlLookupType extends DeclaredType implements SqlConnector, LookupType {
    public static final SqlLookupType TYPE = new SqlLookupType();

    private SqlLookupType() {
        super(
                "sql-lookup",
                "SQL lookup",
                Role.STEP,
                "fth-search",
                "Adds fields from a table",
                "Adds columns of the one row that has the tuple's key." + HELP + CACHE_HELP,
                List.of(KEY, FieldSelection.FIELDS, FieldSelection.SOURCES, CACHE_TIME, CACHE_SIZE));
    }

    /** The default is the file that a sink makes, which has nothing to look up. */
    @Override
    public List<Property> blankWhenNew() {
        return List.of(DATABASE);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        SqlConnector.checkDatabase(values, fault);
        FieldSelection.check(values, fault);
    }

    @Override
    public boolean answersCanChange(Values values) {
        return true;
    }

    @Override
    public String directory(Schema input, Values values, Code code) {
        return code.create("sql.SqlDirectory", client(values, code), keyColumns(values, code));
    }

    @Override
    public String requirement(Schema input, Values values, Code code) {
        return "%s.reading(%s, %s)"
                .formatted(
                        code.create("sql.TableRequirement", client(values, code)),
                        keyColumns(values, code),
                        FieldSelection.code(values, code));
    }

    private static String keyColumns(Values values, Code code) {
        return code.texts(values.rows(KEY).stream().map(LookupType::keyColumn).toList());
    }
}
