package dev.isobar.components.sql;

import dev.isobar.api.Sink.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the rows at fault in a refused batch by bisection. A row may be refused only because of an earlier row, so each is
 * tried with the good rows before it in place. Everything is rolled back afterwards.
 */
record RefusedRows(Connection connection, Transactions transactions, RowStatements statements) {
    /** Empty if the cause of the refusal has gone in the meantime. */
    List<Refusal> among(List<RowStatements.Parameters> rows) throws SQLException {
        if (!connection.getMetaData().supportsSavepoints()) {
            return first(rows);
        }
        List<Refusal> refusals = new ArrayList<>();
        transactions.checkConstraintsAtOnce();
        try {
            bisect(rows, 0, refusals);
        } catch (SQLException savepointLost) {
            // A trigger can roll back the whole transaction. Any other failure comes again.
            transactions.rollback();
            return first(rows);
        }
        transactions.rollback();
        return refusals;
    }

    private void bisect(List<RowStatements.Parameters> rows, int first, List<Refusal> refusals) throws SQLException {
        Savepoint before = connection.setSavepoint();
        Optional<SQLException> fault = statements.put(rows);
        if (fault.isPresent()) {
            connection.rollback(before);
        }
        release(before);
        int half = rows.size() / 2;
        if (fault.isPresent() && half == 0) {
            refusals.add(refusal(first, fault.get()));
        } else if (fault.isPresent()) {
            bisect(rows.subList(0, half), first, refusals);
            bisect(rows.subList(half, rows.size()), first + half, refusals);
        }
    }

    /** PostgreSQL holds a lock for each open savepoint, and has room for only a few thousand. */
    private void release(Savepoint savepoint) {
        try {
            connection.releaseSavepoint(savepoint);
        } catch (SQLException unsupported) {
            // Oracle and SQL Server cannot release savepoints. A real failure will also fail the next statement.
        }
    }

    /** For databases without savepoints: finds only the first refused row, as the end of the shortest prefix that fails. */
    List<Refusal> first(List<RowStatements.Parameters> rows) throws SQLException {
        List<Refusal> found = List.of();
        int taken = 0;
        int refused = rows.size() + 1;
        while (refused - taken > 1) {
            int length = (taken + refused) / 2;
            Optional<SQLException> fault = statements.put(rows.subList(0, length));
            transactions.rollback();
            if (fault.isPresent()) {
                refused = length;
                found = List.of(refusal(length - 1, fault.get()));
            } else {
                taken = length;
            }
        }
        return found;
    }

    private static Refusal refusal(int row, SQLException fault) {
        return new Refusal(row, "the table refuses it: " + fault.getMessage());
    }
}
