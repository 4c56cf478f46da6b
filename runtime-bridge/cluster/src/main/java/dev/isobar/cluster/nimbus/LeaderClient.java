package dev.isobar.cluster.nimbus;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NameInUseException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.http.HostMap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;

/** Makes calls to whichever Nimbus leads, and never connects to a host that is not among the seeds. */
final class LeaderClient {
    /** Some calls on one connection. */
    interface Call<T, X extends Exception> {
        T on(Nimbus.Iface nimbus) throws TException, ClusterException, X;
    }

    private final List<NimbusAddress> seeds;
    private final Dialer dialer;
    private final HostMap hostMap;
    private volatile NimbusAddress last;

    LeaderClient(List<NimbusAddress> seeds, Dialer dialer, HostMap hostMap) {
        this.seeds = List.copyOf(seeds);
        this.dialer = dialer;
        this.hostMap = hostMap;
        this.last = seeds.get(0);
    }

    String address() {
        return last.toString();
    }

    <T> T call(Call<T, RuntimeException> call) throws ClusterException {
        return callAbout("", call);
    }

    /** Makes a call about a topology. Never retries, since a failed call may have changed something. */
    <T, X extends Exception> T callAbout(String topology, Call<T, X> call) throws ClusterException, X {
        try (Dialer.Connection connection = connect()) {
            return call.on(connection.client());
        } catch (NotAliveException e) {
            throw new NoSuchTopologyException(topology, address());
        } catch (AlreadyAliveException e) {
            throw new NameInUseException(topology, address());
        } catch (AuthorizationException e) {
            throw refusal(address(), e);
        } catch (InvalidTopologyException e) {
            throw new ClusterException(
                    "Nimbus at %s refused \"%s\": %s.".formatted(address(), topology, Causes.firstLine(e.get_msg())),
                    e);
        } catch (TTransportException e) {
            throw new UnreachableException("Nimbus at %s stopped answering: %s.".formatted(address(), describe(e)), e);
        } catch (TException e) {
            throw new ClusterException("Nimbus at %s failed the request: %s.".formatted(address(), describe(e)), e);
        }
    }

    private Dialer.Connection connect() throws ClusterException {
        Deque<NimbusAddress> untried = new ArrayDeque<>(List.of(last));
        seeds.stream().filter(seed -> !untried.contains(seed)).forEach(untried::add);
        Set<String> reasons = new LinkedHashSet<>();
        boolean refused = false;
        Exception cause = new IOException("no leader");
        while (!untried.isEmpty()) {
            NimbusAddress seed = untried.remove();
            Dialer.Connection connection = null;
            try {
                connection = dialer.dial(seed);
                NimbusSummary leader = connection.client().getLeader();
                Optional<NimbusAddress> leadingSeed = seedOf(leader);
                // Behind a tunnel or a container's port, a lone Nimbus knows itself by another name than we do.
                if (leadingSeed.isPresent()
                        ? leadingSeed.get().equals(seed)
                        : connection.client().getClusterInfo().get_nimbuses_size() == 1) {
                    last = seed;
                    return connection;
                }
                reasons.add("Nimbus at %s is not the leader, which is %s:%d%s."
                        .formatted(
                                seed,
                                Causes.firstLine(leader.get_host()),
                                portOf(leader),
                                leadingSeed.isPresent() ? "" : "; add that to the profile's Nimbus hosts"));
                leadingSeed.filter(untried::remove).ifPresent(untried::addFirst);
            } catch (AuthorizationException e) {
                requireNonNull(connection).close();
                throw refusal(seed.toString(), e);
            } catch (ClusterException e) {
                reasons.add(String.valueOf(e.getMessage()));
                refused = true;
                cause = e;
            } catch (TException | IOException | RuntimeException e) {
                // Storm's client wraps a failure to connect in a RuntimeException.
                reasons.add("Nimbus at %s cannot be reached: %s.".formatted(seed, describe(e)));
                cause = e;
            }
            if (connection != null) {
                connection.close();
            }
        }
        String all = String.join(" ", reasons);
        throw refused ? new ClusterException(all, cause) : new UnreachableException(all, cause);
    }

    private ClusterException refusal(String nimbus, AuthorizationException refusal) throws ClusterException {
        return new ClusterException(
                "Nimbus at %s %s, but its ACL refuses this: %s."
                        .formatted(
                                nimbus,
                                dialer.user()
                                        .map(user -> "knows you as " + user)
                                        .orElse("answers"),
                                Causes.firstLine(refusal.get_msg())),
                refusal);
    }

    private Optional<NimbusAddress> seedOf(NimbusSummary leader) {
        String host = hostMap.targets().containsKey(leader.get_host())
                ? hostMap.hostFor(leader.get_host())
                : leader.get_host();
        List<NimbusAddress> onHost = seeds.stream()
                .filter(seed -> seed.host().equalsIgnoreCase(host))
                .toList();
        return onHost.stream()
                .filter(seed -> seed.port() == portOf(leader))
                .findFirst()
                .or(() -> onHost.size() == 1 && !host.equals(leader.get_host())
                        ? Optional.of(onHost.get(0))
                        : Optional.empty());
    }

    private int portOf(NimbusSummary nimbus) {
        return dialer.usesTls() ? nimbus.get_tlsPort() : nimbus.get_port();
    }

    private static String describe(Exception failure) {
        if (failure instanceof TTransportException transport
                && transport.getType() == TTransportException.END_OF_FILE) {
            return "it closed the connection, as it does when it expects another transport, such as Kerberos, or other credentials";
        }
        return Causes.describe(failure);
    }
}
