package dev.isobar.components.cell;

import dev.isobar.api.BadValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the number formats of different locales. */
final class LocalNumbers {
    private static final Pattern ACCOUNTING_MINUS = Pattern.compile("^(?:\\((\\d.*)\\)|(\\d.*)-)$");
    private static final Pattern WITH_POINT = spelledWith("\\.", ",");
    private static final Pattern WITH_COMMA = spelledWith(",", "\\.");
    private static final Pattern CURRENCY =
            Pattern.compile("^([-+(\u2212]?)([A-Z]{0,2}\\p{Sc})\\h?|\\h?(\\p{Sc})(?=[-)]?$)");
    private static final Pattern NOT_OF_POINT = Pattern.compile("[^-+\\d.eE]");
    private static final Pattern NOT_OF_COMMA = Pattern.compile("[^-+\\d,eE]");

    private LocalNumbers() {}

    private static Pattern spelledWith(String mark, String otherMark) {
        String grouped = "[1-9]\\d{0,2}([" + otherMark
                + " '\u2019\u00A0\u2009\u202F])(?:\\d{3}(?:\\1\\d{3})*|(?:\\d\\d\\1)+\\d{3})";
        return Pattern.compile(
                "[-+]?(?=" + mark + "?\\d)(?:" + grouped + "|\\d*)(?:" + mark + "\\d*)?(?:[eE][-+]?\\d{1,4})?");
    }

    static BigDecimal read(String written, Spelling spelling) throws BadValueException {
        if (isPlain(written, spelling.decimalMark() == DecimalMark.POINT)) {
            return new BigDecimal(written);
        }
        String currency = currency(written);
        if (!currency.isEmpty() && !currency.equals(spelling.currency())) {
            throw new BadValueException("\"" + written + "\" is not a number"
                    + (spelling.currency().isEmpty() ? ", as it has a currency sign" : " in " + spelling.currency()));
        }
        String text = signed(written);
        boolean point = WITH_POINT.matcher(text).matches();
        boolean comma = WITH_COMMA.matcher(text).matches();
        if (!point && !comma) {
            throw new BadValueException("\"" + written + "\" is not a number");
        }
        String asPoint = NOT_OF_POINT.matcher(text).replaceAll("");
        String asComma = NOT_OF_COMMA.matcher(text).replaceAll("").replace(',', '.');
        if (spelling.decimalMark() == DecimalMark.AUTO) {
            if (!asPoint.equals(asComma)) {
                throw new BadValueException("\"" + written + "\" "
                        + (point && comma ? "could be " + asPoint + " or " + asComma : "has an unknown decimal mark")
                        + ". Set the source's decimal mark");
            }
            return new BigDecimal(asPoint);
        }
        boolean wantsPoint = spelling.decimalMark() == DecimalMark.POINT;
        if (wantsPoint ? !point : !comma) {
            throw new BadValueException(
                    "\"" + written + "\" is not a number with a decimal " + (wantsPoint ? "point" : "comma"));
        }
        return new BigDecimal(wantsPoint ? asPoint : asComma);
    }

    /** Whether it is only ASCII digits, with a minus or not, and if allowed with a point between them. */
    static boolean isPlain(String text, boolean mayHavePoint) {
        boolean pointAllowed = mayHavePoint;
        boolean afterDigit = false;
        for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '.' && pointAllowed && afterDigit) {
                pointAllowed = false;
            } else if (c < '0' || c > '9') {
                return false;
            }
            afterDigit = c != '.';
        }
        return afterDigit;
    }

    /** The decimal marks with which the text is a number. */
    static List<DecimalMark> marks(String written) {
        String text = signed(written);
        return Stream.of(DecimalMark.POINT, DecimalMark.COMMA)
                .filter(mark -> (mark == DecimalMark.POINT ? WITH_POINT : WITH_COMMA)
                        .matcher(text)
                        .matches())
                .toList();
    }

    /** The currency sign before or after the number, or nothing. */
    static String currency(String written) {
        Matcher sign = CURRENCY.matcher(written);
        return sign.find() ? Objects.requireNonNullElse(sign.group(2), sign.group(3)) : "";
    }

    /** Without its currency, and with any form of minus as a hyphen in front. */
    private static String signed(String written) {
        String text = CURRENCY.matcher(written).replaceFirst("$1").replace('\u2212', '-');
        return ACCOUNTING_MINUS.matcher(text).replaceFirst("-$1$2");
    }
}
