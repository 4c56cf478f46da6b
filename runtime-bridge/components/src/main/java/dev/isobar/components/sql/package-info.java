/** The SQL sink and lookup, over JDBC. Every name is quoted and every value is bound, once {@code ColumnType} has found that its column holds it unchanged. What differs between databases is in {@code SqlDialect} and its subclasses. */
package dev.isobar.components.sql;
