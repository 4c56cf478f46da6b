package dev.isobar.app.kit.picker;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/**
 * One row of a floating list.
 *
 * @param detail quieter words after the label, which a search also looks at
 * @param aside at the right edge, such as a key or a type
 */
public record PickerItem(String label, String detail, String aside, Supplier<Optional<Node>> icon, Runnable take) {
    public PickerItem(String label, String detail, String aside, Runnable take) {
        this(label, detail, aside, Optional::empty, take);
    }

    /** Those that hold every word typed. A label that starts with the text comes first, and one that holds it next. */
    static List<PickerItem> matching(List<PickerItem> offers, String typed) {
        String wanted = lower(typed.strip());
        List<String> words = List.of(wanted.split(" +", -1));
        return offers.stream()
                .filter(offer -> words.stream().allMatch(lower(offer.label + " " + offer.detail)::contains))
                .sorted(Comparator.comparing(
                                (PickerItem offer) -> !lower(offer.label).equals(wanted))
                        .thenComparing(offer -> !lower(offer.label).startsWith(wanted))
                        .thenComparing(offer -> !words.stream().allMatch(lower(offer.label)::contains)))
                .toList();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
