package dev.isobar.app.canvas;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Breaks a card's name into lines. JavaFX would break only at spaces, which names seldom have. */
final class NameLines {
    private NameLines() {}

    /** Breaks between the name's words if that is enough, and else anywhere. What is still left over becomes "…". */
    static List<String> of(String name, int most, Predicate<String> fits) {
        List<String> lines = broken(name, fits, true);
        if (lines.size() > most) {
            lines = broken(name, fits, false);
        }
        if (lines.size() <= most) {
            return lines;
        }
        List<String> kept = new ArrayList<>(lines.subList(0, most - 1));
        String last = lines.get(most - 1);
        kept.add(last.substring(0, longestStart(last, start -> fits.test(start + "…"))) + "…");
        return kept;
    }

    private static List<String> broken(String name, Predicate<String> fits, boolean betweenWords) {
        List<String> lines = new ArrayList<>();
        String rest = name;
        while (!rest.isEmpty()) {
            int end = longestStart(rest, fits);
            int word = end;
            while (betweenWords && word > 0 && word < rest.length() && !startsWord(rest, word)) {
                word--;
            }
            end = word > 0 ? word : end;
            lines.add(rest.substring(0, end));
            rest = rest.substring(end);
        }
        return lines;
    }

    private static boolean startsWord(String name, int at) {
        char before = name.charAt(at - 1);
        return "-_. /".indexOf(before) >= 0
                || (Character.isLowerCase(before) && Character.isUpperCase(name.charAt(at)));
    }

    /** The length of the longest start that fits, and at least 1. */
    private static int longestStart(String text, Predicate<String> fits) {
        int low = 1;
        int high = text.length();
        while (low < high) {
            int middle = (low + high + 1) / 2;
            if (fits.test(text.substring(0, middle))) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
