package dev.isobar.engine.own;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.storm.topology.FailedException;
import org.junit.jupiter.api.Test;

class FaultTest {
    private static Exception script(String trace) {
        return new Exception("Shell Process Exception: " + trace);
    }

    private static Exception python(String last) {
        return script("Traceback (most recent call last):\n  File \"a.py\", line 3, in process\n"
                + "    connect(timeout=ValueError)\n" + last + "\n");
    }

    @Test
    void aServiceThatIsAwayIsAnOutageHoweverItIsWrapped() {
        assertThat(List.of(
                        new UncheckedIOException(new IOException("No space left on device")),
                        new FailedException(new ConnectException()),
                        new IllegalArgumentException(new TimeoutException()),
                        new SQLException("gone", "08006"),
                        new SQLException("shutting down", "57P01"),
                        new SQLTransientException(),
                        new IllegalStateException("The pool is not connected"),
                        python("ConnectionRefusedError: [Errno 111] Connection refused"),
                        python("urllib.error.URLError: <urlopen error [Errno -2] Name or service not known>"),
                        python("socket.timeout"),
                        python("psycopg2.OperationalError: server closed\n\nDuring handling of it:\n\nKeyError: 'a'"),
                        python("urllib.error.HTTPError: HTTP Error 503: Service Unavailable"),
                        script("Error: read ECONNRESET\n    at TCP.onStreamRead (node:internal/stream:217:20)"),
                        script("TypeError: fetch failed\n    at node:internal/deps/undici:1:1"),
                        script("System.Exception: no ---> System.Net.Sockets.SocketException (0x80004005): Refused")))
                .allSatisfy(failure -> assertThat(Fault.of(failure)).isEqualTo(Fault.OUTAGE));
    }

    @Test
    void badDataIsTheRecordsFaultWhateverWordsItHolds() {
        assertThat(List.of(
                        new NullPointerException(),
                        new FailedException(new NumberFormatException("For input string: \"timeout\"")),
                        new DateTimeParseException("no", "", 0),
                        new UncheckedIOException(new JsonParseException(null, "Unexpected character")),
                        new SQLException("too long", "22001"),
                        new StackOverflowError(),
                        python("ValueError: invalid literal for int() with base 10: 'connection'"),
                        python("json.decoder.JSONDecodeError: Expecting value"),
                        python("AssertionError"),
                        script("TypeError: Cannot read properties of null\n    at Relay.process (relay.js:5:3)"),
                        script("RangeError [ERR_OUT_OF_RANGE]: too large"),
                        script("System.FormatException: Input string was not in a correct format.\n  at X")))
                .allSatisfy(failure -> assertThat(Fault.of(failure)).isEqualTo(Fault.RECORD));
    }

    @Test
    void anythingElseIsUnclear() {
        assertThat(List.of(
                        new FailedException(),
                        new IllegalStateException("no"),
                        new NoSuchFileException("a.png"),
                        new SQLException("no such table", "42P01"),
                        python("Exception: bad"),
                        python("shop.Refused"),
                        script("Error: bad\n    at x")))
                .allSatisfy(failure -> assertThat(Fault.of(failure)).isEqualTo(Fault.UNCLEAR));
    }

    @Test
    void aScriptsReasonIsItsExceptionAndNotItsTrace() {
        assertThat(Fault.reason(python("KeyError: 'price'"))).isEqualTo("KeyError: 'price'");
        assertThat(Fault.reason(script("Error: bad\n    at x"))).isEqualTo("Error: bad");
        assertThat(Fault.reason(script("just text"))).isEqualTo("just text");
    }
}
