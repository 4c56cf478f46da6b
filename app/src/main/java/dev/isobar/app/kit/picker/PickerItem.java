package dev.isobar.app.kit.picker;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;

/**
 * One row of a picker or a list of suggestions.
 *
 * @param detail secondary text after the label, which a search also matches
 * @param aside text at the right edge, such as a shortcut or a type
 * @param onChoose runs when the user chooses the row
 */
public record PickerItem(String label, String detail, String aside, Supplier<Optional<Node>> icon, Runnable onChoose) {
    public PickerItem(String label, String detail, String aside, Runnable onChoose) {
        this(label, detail, aside, Optional::empty, onChoose);
    }

    /**
     * The items that contain every word typed. Exact labels come first, then prefixes, then other matches in the label.
     */
    static List<PickerItem> matching(List<PickerItem> items, String typed) {
        String wanted = lower(typed.strip());
        List<String> words = List.of(wanted.split(" +", -1));
        return items.stream()
                .filter(item -> words.stream().allMatch(lower(item.label + " " + item.detail)::contains))
                .sorted(Comparator.comparing(
                                (PickerItem item) -> !lower(item.label).equals(wanted))
                        .thenComparing(item -> !lower(item.label).startsWith(wanted))
                        .thenComparing(item -> !words.stream().allMatch(lower(item.label)::contains)))
                .toList();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
