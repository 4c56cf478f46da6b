package dev.isobar.compiler.credentials;

import dev.isobar.api.Krb5Conf;
import dev.isobar.compiler.child.ParentJvm;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.security.auth.IAutoCredentials;
import org.apache.storm.utils.Utils;

/** The child JVM of {@link CredentialPlugins}. */
public final class CredentialPluginsMain {
    /** {@code krb5Conf} is empty for the system's own. */
    record Request(List<String> classes, String configJson, String jaasFile, String krb5Conf) implements Serializable {}

    record Answer(Map<String, String> credentials) implements Serializable {}

    private CredentialPluginsMain() {}

    public static void main(String[] args) {
        ParentJvm.serve(Request.class, CredentialPluginsMain::answer);
    }

    private static void answer(Request request, ParentJvm parent) {
        if (!request.krb5Conf().isEmpty()) {
            System.setProperty(Krb5Conf.PROPERTY, request.krb5Conf());
        }
        Map<String, Object> config = new HashMap<>(Utils.readDefaultConfig());
        config.putAll(Utils.parseJson(request.configJson()));
        config.put("java.security.auth.login.config", request.jaasFile());
        Map<String, String> credentials = new HashMap<>();
        for (String name : request.classes()) {
            try {
                IAutoCredentials plugin = Class.forName(name)
                        .asSubclass(IAutoCredentials.class)
                        .getConstructor()
                        .newInstance();
                plugin.prepare(config);
                plugin.populateCredentials(credentials);
            } catch (ClassNotFoundException e) {
                parent.fail(
                        "The plug-in %s of topology.auto-credentials is in neither Storm's client nor the topology's jar. Add its library, or take it off the list."
                                .formatted(name));
                return;
            } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                parent.fail("The plug-in %s of topology.auto-credentials failed: %s"
                        .formatted(name, e.getCause() == null ? e : e.getCause()));
                return;
            }
        }
        parent.answer(new Answer(Map.copyOf(credentials)));
    }
}
