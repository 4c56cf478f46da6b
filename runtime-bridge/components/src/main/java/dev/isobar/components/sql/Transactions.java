package dev.isobar.components.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Takes a connection out of auto-commit, and evens out the differences between databases' transactions. */
public final class Transactions {
    private static final int H2_ADMIN_RIGHTS_REQUIRED = 90040;

    private final Statements sql;
    private final String product;
    private boolean delaysWrites;

    public Transactions(Connection connection) throws SQLException {
        this.sql = new Statements(connection);
        this.product = connection.getMetaData().getDatabaseProductName();
        this.delaysWrites = product.equals("H2");
        limitAbandonedTransactions();
        connection.setAutoCommit(false);
    }

    /** A frozen worker or a lost machine would otherwise hold its locks for hours, and its successor would wait. */
    private void limitAbandonedTransactions() {
        List<String> settings = switch (product) {
            case "PostgreSQL" ->
                List.of(
                        "idle_in_transaction_session_timeout = 30000",
                        "tcp_keepalives_idle = 15",
                        "tcp_keepalives_interval = 5",
                        "tcp_keepalives_count = 3");
            case "MariaDB" -> List.of("idle_transaction_timeout = 30");
            default -> List.of();
        };
        for (String setting : settings) {
            try {
                sql.execute("SET " + setting);
            } catch (SQLException unknown) {
                // Compatible databases report these product names too, and may lack the setting. A
                // takeover is then only slower.
            }
        }
    }

    /**
     * Commits durably. H2 writes a commit to its file half a second later, so the write is forced. If forcing fails, the
     * commit may be visible but not durable, so readers also call this before they trust what they read.
     */
    public void commit() throws SQLException {
        sql.connection().commit();
        try {
            if (delaysWrites) {
                sql.execute("CHECKPOINT");
            }
        } catch (SQLException e) {
            if (e.getErrorCode() != H2_ADMIN_RIGHTS_REQUIRED) {
                throw e;
            }
            delaysWrites = false;
        }
    }

    /** Makes deferred constraints fail at each statement of this transaction, and not at its commit. */
    void checkConstraintsAtOnce() throws SQLException {
        if (product.equals("PostgreSQL") || product.equals("Oracle")) {
            sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
        }
    }
}
