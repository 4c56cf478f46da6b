package dev.isobar.model.file;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.Component;
import dev.isobar.model.Group;
import dev.isobar.model.file.YamlNode.Section;
import dev.isobar.model.group.SavedGroup;
import dev.isobar.model.group.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How a topology file spells groups, and what a use of a saved group sets. */
final class GroupSyntax {
    static final String GROUPS = "groups";
    static final String SAVED_GROUP = "saved-group";
    /** The saved groups that a drawing carries when it travels without its project. */
    static final String CARRIED = "saved-groups";

    static final List<String> USE_KEYS = List.of(SAVED_GROUP, "lasting-id", "inputs", "parameters", "cards");

    private GroupSyntax() {}

    /** Its saved group is not looked for yet. */
    static Use readUse(Section card) throws FormatException {
        Map<String, String> values = new HashMap<>();
        for (Map.Entry<String, YamlNode> entry : TopologyReader.entries(card, "parameters")) {
            values.put(entry.getKey(), entry.getValue().text());
        }
        Map<String, Use.OwnSettings> own = new HashMap<>();
        for (Map.Entry<String, YamlNode> entry : TopologyReader.entries(card, "cards")) {
            Section set = entry.getValue().section(List.of("lasting-id", "executors", "tasks"));
            own.put(
                    entry.getKey(),
                    new Use.OwnSettings(
                            set.optional("lasting-id", YamlNode::text, ""),
                            set.optional(
                                    "executors", count -> TopologyReader.count(count, Component.MAX_EXECUTORS), ""),
                            set.optional("tasks", count -> TopologyReader.count(count, Component.MAX_TASKS), "")));
        }
        YamlNode name = card.required(SAVED_GROUP);
        return new Use(checkedName(name.text(), name), Optional.empty(), values, own, List.of(), "");
    }

    static String checkedName(String name, YamlNode place) throws FormatException {
        Optional<String> fault = SavedGroup.faultInName(name);
        if (fault.isPresent()) {
            throw place.fault(fault.get());
        }
        return name;
    }

    /** A card that the file no longer has is left out, as it is from the layout. */
    static List<Group> readGroups(Section file, Set<String> cards) throws FormatException {
        List<Group> groups = new ArrayList<>();
        Map<String, String> owners = new HashMap<>();
        for (Map.Entry<String, YamlNode> entry : TopologyReader.entries(file, GROUPS)) {
            YamlNode yaml = entry.getValue();
            Optional<String> fault = cards.contains(entry.getKey())
                    ? Optional.of("A card is named " + entry.getKey() + " too. Give the group another name")
                    : Component.faultInId(entry.getKey());
            if (fault.isPresent()) {
                throw yaml.fault(fault.get());
            }
            Section group = yaml.section(List.of("cards", "folded"));
            List<String> members = group.required("cards").texts().stream()
                    .filter(cards::contains)
                    .toList();
            for (String card : members) {
                String other = owners.put(card, entry.getKey());
                if (other != null) {
                    throw yaml.fault(card + " is in the group " + other + " already");
                }
            }
            if (!members.isEmpty()) {
                groups.add(new Group(entry.getKey(), members, group.optional("folded", YamlNode::flag, false)));
            }
        }
        return groups;
    }

    /** The lines that follow a use's inputs, not indented. */
    static List<String> spell(Use use) {
        List<String> lines = new ArrayList<>();
        if (!use.values().isEmpty()) {
            lines.add("parameters:");
            use.values().forEach((name, value) -> lines.add("  " + Scalars.spell(name) + ": " + Scalars.spell(value)));
        }
        if (!use.own().isEmpty()) {
            lines.add("cards:");
            use.own()
                    .forEach((card, own) -> lines.add("  " + Scalars.spell(card) + ": "
                            + Stream.of(
                                            Map.entry("lasting-id", own.lastingId()),
                                            Map.entry("executors", own.executors()),
                                            Map.entry("tasks", own.tasks()))
                                    .filter(entry -> !entry.getValue().isEmpty())
                                    .map(entry -> entry.getKey() + ": " + Scalars.spell(entry.getValue()))
                                    .collect(joining(", ", "{", "}"))));
        }
        return lines;
    }

    static String spell(Group group) {
        return Scalars.spell(group.id()) + ": {cards: "
                + group.cards().stream().map(Scalars::spell).collect(joining(", ", "[", "]"))
                + (group.folded() ? ", folded: true}" : "}");
    }
}
