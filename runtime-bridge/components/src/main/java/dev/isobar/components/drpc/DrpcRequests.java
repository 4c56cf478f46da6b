package dev.isobar.components.drpc;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.Receiver;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.storm.generated.DRPCRequest;

/** Emits each call of a function. The field {@code request} tells {@link DrpcReply} whom to answer. */
public record DrpcRequests(String function) implements Source {
    private static final long PAUSE_MILLIS = 5;

    @Override
    public List<String> fields() {
        return List.of("request", "args");
    }

    @Override
    public Positions positions() {
        return Positions.NONE;
    }

    /** By the time a request has timed out, an answer is no use to its caller. */
    @Override
    public int maxReplays() {
        return 0;
    }

    /** Each server has its own receiver, so that a server that is down does not block the others. */
    @Override
    public Records open(Task task, Start start) throws IOException {
        List<Receiver> receivers = DrpcServer.ofThisCluster().stream()
                .map(server -> Receiver.start(new Fetcher(server, function), task))
                .collect(Collectors.toCollection(ArrayList::new));
        return new Records() {
            @Override
            public Optional<Item> next() {
                Collections.rotate(receivers, 1);
                return receivers.get(0).next();
            }

            @Override
            public void close() {
                receivers.forEach(Receiver::close);
            }
        };
    }

    /** Nobody can call a preview, and it must not take the calls that are meant for a run. */
    @Override
    public Records preview(Task task) {
        return new Records() {
            @Override
            public Optional<Item> next() {
                return Optional.empty();
            }

            @Override
            public void close() {}
        };
    }

    private record Fetcher(DrpcServer server, String function) implements Subscription {
        @Override
        public List<Item> poll() throws IOException, InterruptedException {
            DRPCRequest request = server.call(drpc -> drpc.fetchRequest(function));
            if (request.get_request_id().isEmpty()) {
                Thread.sleep(PAUSE_MILLIS);
                return List.of();
            }
            // The server numbers its requests.
            Origin origin = new Origin(server.host(), Long.parseLong(request.get_request_id()));
            return List.of(new Good(origin, new ArrayList<>(List.of(origin.toString(), request.get_func_args()))));
        }

        @Override
        public void close() {
            server.close();
        }
    }
}
