package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import java.util.regex.Pattern;

/** Parses locale-specific number formats, and refuses a text that they would read differently. */
final class LocalNumbers {
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
    private static final Pattern ACCOUNTING_MINUS = Pattern.compile("^(?:\\((\\d.*)\\)|(\\d.*)-)$");
    private static final Pattern WITH_POINT = spelledWith("\\.", ",");
    private static final Pattern WITH_COMMA = spelledWith(",", "\\.");

    private LocalNumbers() {}

    private static Pattern spelledWith(String mark, String otherMark) {
        String grouped = "[1-9]\\d{0,2}([" + otherMark + " '\u2019\u00A0\u202F])\\d{3}(?:\\1\\d{3})*";
        return Pattern.compile("[-+]?(?:" + grouped + "|\\d*)(?:" + mark + "\\d*)?(?:[eE][-+]?\\d{1,4})?");
    }

    /** Rewrites a number in the format of {@link BigDecimal}. Text that is not a number gives a result that BigDecimal refuses. */
    static String plain(String written, Spelling spelling) throws BadValueException {
        if (WHOLE.matcher(written).matches()) {
            return written;
        }
        String text = ACCOUNTING_MINUS.matcher(written.replace('\u2212', '-')).replaceFirst("-$1$2");
        boolean point = spelling.decimalMark() != DecimalMark.COMMA
                && WITH_POINT.matcher(text).matches();
        boolean comma = spelling.decimalMark() != DecimalMark.POINT
                && WITH_COMMA.matcher(text).matches();
        String asPoint = text.replaceAll("[^-+\\d.eE]", "");
        String asComma = text.replaceAll("[^-+\\d,eE]", "").replace(',', '.');
        boolean ambiguous = point && comma && !asPoint.equals(asComma);
        if (ambiguous && !spelling.guess() && !pointIsSafe(text, spelling.separator())) {
            throw new BadValueException(
                    "\"" + written + "\" could be " + asPoint + " or " + asComma + ". Set the source's decimal mark");
        }
        return point ? asPoint : comma ? asComma : "";
    }

    /** Locales with a decimal comma separate columns by semicolons. Tabs and bars are used in all locales. */
    private static boolean pointIsSafe(String text, char separator) {
        return separator == ',' || (separator != ';' && text.indexOf(',') < 0);
    }
}
