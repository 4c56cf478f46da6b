package dev.isobar.cluster.profile;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.security.URIParameter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.apache.storm.security.auth.ClientAuthUtils;

/** What the {@code StormClient} section of a JAAS file says, but for any password. Reading it loads no login module. */
record StormClientLogin(
        Optional<String> user,
        Optional<String> principal,
        Optional<Path> keytab,
        Optional<Path> ticketCache,
        String service) {

    /**
     * A file that was copied from a cluster is looked for beside the {@code storm.yaml} that came with it. If the section
     * cannot be read, the reason is added to the notes.
     */
    static Optional<StormClientLogin> read(Path stormYaml, String jaasFile, List<String> notes) {
        Optional<Path> file = here(stormYaml, jaasFile);
        if (file.isEmpty()) {
            notes.add("The JAAS file %s is neither on this computer nor beside the storm.yaml.".formatted(jaasFile));
            return Optional.empty();
        }
        try {
            AppConfigurationEntry[] section = Configuration.getInstance(
                            "JavaLoginConfig", new URIParameter(file.get().toUri()))
                    .getAppConfigurationEntry(ClientAuthUtils.LOGIN_CONTEXT_CLIENT);
            if (section != null) {
                return Optional.of(of(section[0], stormYaml, notes));
            }
            notes.add("%s has no section StormClient.".formatted(file.get()));
        } catch (NoSuchAlgorithmException e) {
            // The parser's own message can quote a password.
            notes.add("%s is not a JAAS file that Java can read.".formatted(file.get()));
        }
        return Optional.empty();
    }

    private static StormClientLogin of(AppConfigurationEntry entry, Path stormYaml, List<String> notes) {
        Optional<String> named = option(entry, "keyTab")
                .filter(file -> Boolean.parseBoolean(option(entry, "useKeyTab").orElse("")));
        Optional<Path> keytab = named.flatMap(file -> here(stormYaml, file));
        boolean lost = named.isPresent() && keytab.isEmpty();
        if (lost) {
            notes.add("The keytab %s cannot be read on this computer, so your own ticket is used."
                    .formatted(named.get()));
        }
        return new StormClientLogin(
                option(entry, "username"),
                option(entry, "principal").filter(principal -> !lost),
                keytab,
                option(entry, "ticketCache")
                        .filter(file -> named.isEmpty())
                        .map(file -> stormYaml.resolveSibling(file.replaceFirst("^FILE:", ""))),
                option(entry, "serviceName").orElse(ClientAuthUtils.SERVICE));
    }

    private static Optional<String> option(AppConfigurationEntry entry, String name) {
        return Optional.ofNullable((String) entry.getOptions().get(name));
    }

    private static Optional<Path> here(Path stormYaml, String file) {
        return Stream.of(file, file.replaceFirst(".*[/\\\\]", ""))
                .map(stormYaml::resolveSibling)
                .filter(path -> Files.isRegularFile(path) && Files.isReadable(path))
                .findFirst();
    }
}
