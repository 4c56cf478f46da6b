package dev.isobar.cluster.kerberos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Says why a ticket cache gave no ticket. Java answers the same for an expired ticket as for none, so this reads the
 * names and times in the file, in version 3 or 4 of MIT's format.
 *
 * @param name a path, or a type and a place as in {@code KRB5CCNAME}; empty for the operating system's own store
 */
record TicketCache(String name) {
    private static final int VERSION_3 = 0x0503;
    private static final int VERSION_4 = 0x0504;
    private static final int LONGEST_NAME_BYTES = 1024;

    private record Ticket(String client, Instant end) {}

    /** The cache in which Java looks. */
    static TicketCache of(KerberosIdentity identity) {
        return new TicketCache(identity.ticketCache()
                .map(Path::toString)
                .or(() -> Optional.ofNullable(System.getenv("KRB5CCNAME")))
                .orElseGet(() -> File.separatorChar == '/' ? "/tmp/krb5cc_" + new UnixSystem().getUid() : "")
                .replaceFirst("^FILE:", ""));
    }

    String whyNoTicket() {
        if (name.matches("[A-Z]{2,}:.*")) {
            return ("Java cannot read the Kerberos ticket cache %s, since it is not a file. "
                            + "Run \"kinit -c FILE\", and give that file as the profile's ticket cache.")
                    .formatted(name);
        }
        return grantingTicket()
                .filter(ticket -> ticket.end().isBefore(Instant.now()))
                .map(ticket -> "The Kerberos ticket of %s in %s expired at %s. Run kinit."
                        .formatted(ticket.client(), name, ticket.end()))
                .orElse("There is no Kerberos ticket%s. Run kinit, or give the profile a keytab."
                        .formatted(name.isEmpty() ? "" : " in " + name));
    }

    private Optional<Ticket> grantingTicket() {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(Path.of(name))))) {
            int version = in.readUnsignedShort();
            if (version != VERSION_3 && version != VERSION_4) {
                return Optional.empty();
            }
            in.skipNBytes(version == VERSION_4 ? in.readUnsignedShort() : 0);
            String owner = principal(in);
            while (true) {
                principal(in); // The client, which is the owner.
                String server = principal(in);
                in.skipNBytes(version == VERSION_3 ? 4 : 2); // The key's type.
                skipBytes(in); // The key.
                in.skipNBytes(8); // When the user signed in, and when the ticket starts.
                Instant end = Instant.ofEpochSecond(Integer.toUnsignedLong(in.readInt()));
                if (server.startsWith("krbtgt/")) {
                    return Optional.of(new Ticket(owner, end));
                }
                in.skipNBytes(9); // The limit of renewals, and flags.
                skipList(in); // Addresses.
                skipList(in); // Authorization data.
                skipBytes(in); // The ticket.
                skipBytes(in); // A second one.
            }
        } catch (IOException missingOrEnded) {
            return Optional.empty();
        }
    }

    private static String principal(DataInputStream in) throws IOException {
        in.skipNBytes(4); // The name's type.
        int count = in.readInt();
        String realm = text(in);
        List<String> parts = new ArrayList<>();
        while (parts.size() < count) {
            parts.add(text(in));
        }
        return String.join("/", parts) + "@" + realm;
    }

    private static String text(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > LONGEST_NAME_BYTES) {
            throw new IOException("Not a name");
        }
        return new String(in.readNBytes(length), UTF_8);
    }

    private static void skipList(DataInputStream in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            in.skipNBytes(2);
            skipBytes(in);
        }
    }

    private static void skipBytes(DataInputStream in) throws IOException {
        in.skipNBytes(in.readInt());
    }
}
