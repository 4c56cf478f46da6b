package dev.isobar.model.check;

import dev.isobar.api.Passwords;
import dev.isobar.api.Secrets;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.Settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The checks of config that need no knowledge of Storm's keys. The compiler does the others. */
final class ConfigChecks {

    private ConfigChecks() {}

    /**
     * Only raw spouts and bolts get secrets filled into their config, so a secret is an error without {@code
     * hasOwnCards}.
     */
    static void check(
            Optional<String> component,
            Settings written,
            Parameters parameters,
            boolean hasOwnCards,
            List<Problem> problems) {
        written.values().forEach((key, value) -> {
            if (component.isEmpty() && StoreSettings.isKey(key)) {
                return;
            }
            Place place = new Place.AtConfig(component, key);
            List<String> faults = new ArrayList<>();
            ConfigValue resolved = parameters.resolve(value, faults::add);
            if (key.equals(Settings.PACED_BY_ACKS)
                    || (component.isEmpty()
                            && Set.of(Settings.PROBE, Settings.FUSION, Settings.BUNDLES)
                                    .contains(key))) {
                if (!(resolved instanceof ConfigValue.Flag)) {
                    faults.add(key + " must be true or false");
                }
            } else if (key.isBlank() || key.startsWith("isobar.")) {
                faults.add("A config key cannot be empty, and those that start with isobar. are Isobar's own");
            }
            boolean hasSecret = resolved.texts().stream()
                    .anyMatch(text -> !Secrets.namesIn(text).isEmpty());
            if (hasSecret && (!hasOwnCards || key.startsWith("topology."))) {
                faults.add(
                        key
                                + " cannot take a secret: a topology's config is on its page in Storm UI, and in every worker's log");
            }
            Stream.of(Setting.values())
                    .filter(setting -> setting.key().equals(key)
                            && !setting.allows(resolved)
                            && !(resolved instanceof ConfigValue.Null))
                    .forEach(setting -> faults.add(key + " must be a whole number from 1 to " + setting.max()));
            faults.stream().limit(1).forEach(fault -> problems.add(Problem.error(place, fault)));
            if (faults.isEmpty() && spellsOutASecret(key, resolved)) {
                problems.add(Problem.warning(place, "Anyone who can see Storm UI or a worker's log can read " + key));
            }
        });
    }

    private static boolean spellsOutASecret(String name, ConfigValue value) {
        if (value instanceof ConfigValue.Entries map) {
            return map.entries().entrySet().stream()
                    .anyMatch(entry -> spellsOutASecret(Passwords.nameOfEntry(name, entry.getKey()), entry.getValue()));
        }
        if (value instanceof ConfigValue.Items list) {
            String previous = "";
            for (ConfigValue item : list.items()) {
                if (spellsOutASecret(Passwords.nameOfItem(name, previous), item)) {
                    return true;
                }
                previous = item instanceof ConfigValue.Text text ? text.text() : "";
            }
            return false;
        }
        if (value instanceof ConfigValue.Text text) {
            return Secrets.namesIn(text.text()).isEmpty()
                    ? Passwords.isIn(name, text.text())
                    : Passwords.isEmbeddedIn(text.text());
        }
        return value instanceof ConfigValue.Whole whole && Passwords.isSecret(name, String.valueOf(whole.number()));
    }
}
