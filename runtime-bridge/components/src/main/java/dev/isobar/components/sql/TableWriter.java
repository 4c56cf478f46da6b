package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.components.service.Commits;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes each batch in one transaction, together with its number in the {@link CommitTable}. */
final class TableWriter implements Sink.TransactionalWriter {
    private final SqlTable table;
    private final OpenTable open;
    private final Connection connection;
    private final RowStatements statements;
    private final Clock clock;
    private final Transactions transactions;

    /** Made at the first claim, so that a run with no checkpoints needs no such table. */
    private @Nullable CommitTable commits;

    private CommitTable.@Nullable Claim claim;

    TableWriter(SqlTable table, OpenTable open, RowStatements statements, Clock clock) throws SQLException {
        this.table = table;
        this.open = open;
        this.connection = open.connection();
        this.statements = statements;
        this.clock = clock;
        this.transactions = new Transactions(connection);
    }

    @Override
    public long claim(String name) throws IOException {
        try {
            if (commits == null) {
                commits = CommitTable.beside(open, table.database(), clock);
            }
            claim = commits.claim(name);
            transactions.commit();
            return claim.lastBatch();
        } catch (SQLException e) {
            throw table.failure(e);
        }
    }

    @Override
    public List<Refusal> commit(long batch, List<Row> rows) throws IOException {
        if (commits == null || claim == null) {
            throw Commits.unclaimed();
        }
        try {
            if (!commits.record(claim, batch)) {
                transactions.rollback();
                throw Commits.fenced(table.place(), claim.name());
            }
        } catch (SQLException e) {
            throw table.failure(e);
        }
        return commitOrRefuse(rows);
    }

    @Override
    public List<Refusal> write(List<Row> rows) throws IOException {
        return Commits.writeAllButRefused(rows, this::commitOrRefuse);
    }

    @Override
    public boolean mayHave(Row row) throws IOException {
        try {
            try {
                return statements.has(statements.parameters(row));
            } catch (BadValueException refusedWhenWritten) {
                return false;
            } catch (SQLException e) {
                // Class 42 includes a lack of the right to read, which no retry would mend.
                if (String.valueOf(e.getSQLState()).startsWith("42")) {
                    return true;
                }
                if (open.dialect().blamesTheRow(e)) {
                    return false;
                }
                throw e;
            } finally {
                transactions.rollback();
            }
        } catch (SQLException e) {
            throw table.failure(e);
        }
    }

    private List<Refusal> commitOrRefuse(List<Row> rows) throws IOException {
        try {
            List<RowStatements.Parameters> parameters = new ArrayList<>(rows.size());
            List<Refusal> inexact = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                try {
                    parameters.add(statements.parameters(rows.get(i)));
                } catch (BadValueException e) {
                    inexact.add(new Refusal(i, BadValueException.reason(e)));
                }
            }
            if (!inexact.isEmpty()) {
                transactions.rollback();
                return inexact;
            }
            Optional<SQLException> fault = statements.put(parameters);
            if (fault.isEmpty()) {
                fault = commitTransaction();
            }
            if (fault.isEmpty()) {
                return List.of();
            }
            transactions.rollback();
            List<Refusal> refusals = new RefusedRows(connection, transactions, statements).among(parameters);
            if (refusals.isEmpty()) {
                throw fault.get();
            }
            return refusals;
        } catch (SQLException e) {
            throw table.failure(e);
        }
    }

    /** Returns the failure of a deferred constraint. */
    private Optional<SQLException> commitTransaction() throws SQLException {
        try {
            transactions.commit();
            return Optional.empty();
        } catch (SQLException e) {
            if (!open.dialect().blamesTheRow(e)) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (open) {
            // Some drivers commit half a batch when they are closed.
            transactions.rollback();
        } catch (SQLException e) {
            throw table.failure(e);
        }
    }
}
