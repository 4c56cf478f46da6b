package dev.isobar.model.declaration;

import java.util.regex.Pattern;

/** Tells from its spelling alone whether an address is on this machine. */
public final class Addresses {
    private static final String OWN_HOST = "(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?";
    private static final Pattern OWN = Pattern.compile("(?i)([a-z0-9_+.:-]+://([^/@?#]*@)?)?" + OWN_HOST + "( *, *"
            + OWN_HOST + ")*([/?].*)?|jdbc:h2:(mem:|file:|[~./]).*|jdbc:sqlite:(?!:resource:).*");

    /** Some JDBC drivers let a parameter name another host. */
    private static final Pattern REDIRECTED = Pattern.compile("(?i)[?&;]\\w*(host|server)\\w*=");

    private Addresses() {}

    public static boolean isOnThisMachine(Property property, String address) {
        return (property.kind() == Property.Kind.LOCATION && !Values.isAddress(address))
                || (OWN.matcher(address.strip()).matches()
                        && !REDIRECTED.matcher(address).find());
    }
}
