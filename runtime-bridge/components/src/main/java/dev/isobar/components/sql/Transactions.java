package dev.isobar.components.sql;

import java.sql.Connection;
import java.sql.SQLException;

/** Takes a connection out of auto-commit, and evens out the differences between databases' transactions. */
public final class Transactions {
    private final SqlDialect dialect;

    public Transactions(Connection connection) throws SQLException {
        this.dialect = SqlDialect.of(connection);
        limitAbandonedTransactions();
        connection.setAutoCommit(false);
    }

    /** A frozen worker or a lost machine would otherwise hold its locks for hours, and its successor would wait. */
    private void limitAbandonedTransactions() {
        for (String setting : dialect.abandonmentSettings()) {
            try {
                dialect.sql.execute("SET " + setting);
            } catch (SQLException unknown) {
                // Compatible databases report the same product name, and may lack the setting. A
                // takeover is then only slower.
            }
        }
    }

    /**
     * Commits durably. If forcing the commit to the disk fails, it may be visible but not durable, so readers also call
     * this before they trust what they read.
     */
    public void commit() throws SQLException {
        dialect.sql.connection().commit();
        dialect.forceCommit();
    }

    void rollback() throws SQLException {
        dialect.rollback();
    }

    /** Makes deferred constraints fail at each statement of this transaction, and not at its commit. */
    void checkConstraintsAtOnce() throws SQLException {
        if (dialect.defersConstraints()) {
            dialect.sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
        }
    }
}
