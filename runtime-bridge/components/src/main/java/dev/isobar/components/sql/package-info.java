/** The SQL sink and lookup, over JDBC. Every name is quoted and every value is bound. */
package dev.isobar.components.sql;
