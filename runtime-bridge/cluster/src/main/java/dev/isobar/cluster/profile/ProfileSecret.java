package dev.isobar.cluster.profile;

import java.util.Locale;

/** The secrets that a profile can need. */
public enum ProfileSecret {
    UI("Storm UI password or token"),
    NIMBUS("Nimbus password"),
    KEY_STORE("key store password"),
    TRUST_STORE("trust store password"),
    STATE_STORE("state store password");

    private final String label;

    ProfileSecret(String label) {
        this.label = label;
    }

    /** What to call it when asking the user. */
    public String label() {
        return label;
    }

    /** The environment variable that gives it, such as {@code ISOBAR_PROD_EU_UI_SECRET} for {@code prod-eu}. */
    public String variable(String profileName) {
        return "ISOBAR_" + profileName.toUpperCase(Locale.ROOT).replace('-', '_') + "_" + name() + "_SECRET";
    }
}
