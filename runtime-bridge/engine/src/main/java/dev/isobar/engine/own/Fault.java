package dev.isobar.engine.own;

import dev.isobar.api.BadValueException;
import dev.isobar.components.probe.protocol.ScriptError;
import dev.isobar.engine.host.Outages;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Classifies an exception as the fault of the record or of a service. It matches type names, because a script's exception
 * arrives as text and libraries' classes are not on this module's class path.
 */
enum Fault {
    /** The same record will fail again. */
    RECORD,

    /** A service is down, and no record is at fault. */
    OUTAGE,

    UNCLEAR;

    /** Parsers throw these, as subclasses of IOException. */
    private static final Pattern MALFORMED = Pattern.compile("JacksonException|JsonProcessingException"
            + "|MalformedJsonException|CharacterCodingException|CharConversionException|UTFDataFormatException"
            + "|MalformedURLException|ZipException|InvalidProtocolBufferException|CSVException");

    /** Ambiguous: the record may name a file or page that does not exist, or a whole disk or site may be down. */
    private static final Pattern MISSING =
            Pattern.compile("FileNotFound(Exception|Error)|NoSuchFileException|HTTPError");

    private static final Pattern OF_A_SERVICE = Pattern.compile("(?i).*(connect|timeout|timedout|unavailable|retriable"
            + "|transient|recoverable|socket|brokenpipe).*|IOException|IOError|OSError|URLError|gaierror|SSLError"
            + "|OperationalError|InterfaceError|WebException|HttpRequestException|InterruptedException");

    private static final Pattern OF_A_RECORD =
            Pattern.compile("(BadValue|NullPointer|IllegalArgument|Arithmetic|ClassCast"
                    + "|IndexOutOfBounds|DateTime|NoSuchElement|Parse|JsonSyntax|URISyntax|NullReference|Format|Argument\\w*"
                    + "|InvalidCast|DivideByZero|Overflow|IndexOutOfRange|KeyNotFound)Exception"
                    + "|(StackOverflow|Assertion|Value|Key|Type|Index|Attribute|ZeroDivision|Overflow|Recursion|JSONDecode"
                    + "|Unicode\\w*|Data|Integrity|Range|Syntax|URI)Error");

    /** Matches messages, because Node has one class for most errors, and its fetch throws a TypeError when a host is down. */
    private static final Pattern NODE_OUTAGE = Pattern.compile(
            "^fetch failed|\\bE(CONN[A-Z]+|TIMEDOUT|PIPE|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN|NOSPC)\\b");

    /** Used only if the exception's type is inconclusive, because a message may quote the record. */
    private static final Pattern WORDS_OF_AN_OUTAGE = Pattern.compile(
            "(?i)connect|timed? ?out|unavailable|unreachable|socket|too many requests|is down|(HTTP|status)\\D{0,8}(429|50[234])");

    /** An outage anywhere among the causes wins, so that no record is rejected because of an outage. */
    static Fault of(Throwable failure) {
        List<Fault> faults = new ArrayList<>();
        StringBuilder messages = new StringBuilder();
        for (Throwable one : Outages.causes(failure).toList()) {
            String message = String.valueOf(one.getMessage());
            Optional<ScriptError> script = ScriptError.in(message);
            if (script.isPresent()) {
                for (ScriptError.Raised raised : script.get().exceptions()) {
                    messages.append(raised.message()).append('\n');
                    faults.add(NODE_OUTAGE.matcher(raised.message()).find() ? OUTAGE : ofTypes(List.of(raised.type())));
                }
            } else {
                messages.append(message).append('\n');
                faults.add(one instanceof SQLException sql ? ofSql(sql) : ofTypes(typesOf(one)));
            }
        }
        if (faults.contains(OUTAGE)) {
            return OUTAGE;
        }
        if (faults.contains(RECORD)) {
            return RECORD;
        }
        return WORDS_OF_AN_OUTAGE.matcher(messages).find() ? OUTAGE : UNCLEAR;
    }

    /** One line for a dead letter: for a script, the last exception of its trace. */
    static String reason(Throwable failure) {
        return ScriptError.in(String.valueOf(failure.getMessage()))
                .map(script -> script.lastException().orElse(script.trace()))
                .orElseGet(() -> BadValueException.reason(failure));
    }

    private static List<String> typesOf(Throwable failure) {
        return Stream.<Class<?>>iterate(failure.getClass(), type -> type != null, Class::getSuperclass)
                .map(Class::getSimpleName)
                .toList();
    }

    private static Fault ofTypes(List<String> types) {
        if (types.stream().anyMatch(MALFORMED.asMatchPredicate())) {
            return RECORD;
        }
        if (types.stream().anyMatch(MISSING.asMatchPredicate())) {
            return UNCLEAR;
        }
        if (types.stream().anyMatch(OF_A_SERVICE.asMatchPredicate())) {
            return OUTAGE;
        }
        return types.stream().anyMatch(OF_A_RECORD.asMatchPredicate()) ? RECORD : UNCLEAR;
    }

    /**
     * By SQLSTATE class: 22 and 23 are bad data and constraints; the others are connections, rollbacks, resources and
     * shutdowns.
     */
    private static Fault ofSql(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        if (state.matches("2[23].*")) {
            return RECORD;
        }
        return state.matches("(08|40|53|57|58).*") ? OUTAGE : ofTypes(typesOf(failure));
    }
}
