package dev.isobar.components.sql;

import dev.isobar.components.service.Commits;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The table {@code isobar_commits}: for each writer name, its last batch and the token of its holder. Claims and commits
 * both update the name's row, so the row lock orders them: either the claim sees a concurrent commit, or that commit fails.
 *
 * @param hasId the condition that picks a row by its id, which is a parameter
 */
record CommitTable(Statements sql, String table, String hasId, Clock clock) {
    /**
     * Uses only types that every database has. The id is a hash of the name, because many databases compare text
     * case-insensitively.
     */
    private static final String COLUMNS = "id CHAR(36) NOT NULL PRIMARY KEY, writer_name VARCHAR(200) NOT NULL, "
            + "claim_token CHAR(36) NOT NULL, last_batch NUMERIC(19) NOT NULL, used_millis NUMERIC(19) NOT NULL";

    /** One writer's hold on a name. */
    record Claim(String name, String token, long lastBatch) {}

    /** Opens the commit table in the schema of the user's table, creating it if needed. */
    static CommitTable beside(OpenTable open, Database database, Clock clock) throws SQLException, IOException {
        CommitTable commits = new CommitTable(
                open.dialect().sql,
                open.sibling("isobar_commits"),
                "id = " + open.dialect().commitId(),
                clock);
        open.connection().setAutoCommit(true);
        try {
            new OwnTable(commits.table, COLUMNS).createIfAbsent(open.connection(), database);
            commits.dropOldNames();
            return commits;
        } finally {
            if (!open.connection().isClosed()) {
                open.connection().setAutoCommit(false);
            }
        }
    }

    /** One by one, because MySQL locks every row that a DELETE looks at, and so would wait for every other writer. */
    private void dropOldNames() throws SQLException {
        long limit = clock.millis() - Commits.RETENTION.toMillis();
        List<String> old =
                sql.query("SELECT id FROM " + table + " WHERE used_millis < ?", row -> row.getString(1), limit);
        try {
            for (String id : old) {
                sql.update("DELETE FROM " + table + " WHERE " + hasId + " AND used_millis < ?", id, limit);
            }
        } catch (SQLException notAllowed) {
            // Old names do no harm, and a missing right should not stop a sink months after it was set up.
        }
    }

    /** The claim takes effect once the caller commits the transaction. */
    Claim claim(String name) throws SQLException {
        String token = UUID.randomUUID().toString();
        Optional<Long> last = takeOver(name, token);
        if (last.isPresent()) {
            return new Claim(name, token, last.get());
        }
        // MySQL has locked the gap where the row would be, and two claims that insert into it would deadlock.
        sql.connection().rollback();
        try {
            String insert = "INSERT INTO " + table
                    + " (id, writer_name, claim_token, last_batch, used_millis) VALUES (?, ?, ?, 0, ?)";
            sql.update(insert, Commits.hash(name), name, token, clock.millis());
            return new Claim(name, token, 0);
        } catch (SQLException inserting) {
            // Another task may have been quicker.
            sql.connection().rollback();
            return new Claim(name, token, takeOver(name, token).orElseThrow(() -> inserting));
        }
    }

    private Optional<Long> takeOver(String name, String token) throws SQLException {
        String take = "UPDATE " + table + " SET claim_token = ?, used_millis = ? WHERE " + hasId;
        if (sql.update(take, token, clock.millis(), Commits.hash(name)) == 0) {
            return Optional.empty();
        }
        String select = "SELECT last_batch FROM " + table + " WHERE " + hasId;
        return sql.query(select, row -> row.getLong(1), Commits.hash(name)).stream()
                .findFirst();
    }

    /** Writes the batch number in the open transaction. Returns false if another writer has claimed the name since. */
    boolean record(Claim claim, long batch) throws SQLException {
        String record =
                "UPDATE " + table + " SET last_batch = ?, used_millis = ? WHERE " + hasId + " AND claim_token = ?";
        return sql.update(record, batch, clock.millis(), Commits.hash(claim.name()), claim.token()) > 0;
    }
}
