package dev.isobar.components.sql;

/**
 * A table's name as the database has it.
 *
 * @param schema empty for the connection's own. In MySQL, it is a database
 */
record TableName(String schema, String table) {
    /** Takes a name such as {@code orders} or {@code sales.orders}. */
    static TableName parse(String written) {
        int dot = written.indexOf('.');
        return new TableName(dot < 0 ? "" : written.substring(0, dot), written.substring(dot + 1));
    }

    @Override
    public String toString() {
        return schema.isEmpty() ? table : schema + "." + table;
    }
}
