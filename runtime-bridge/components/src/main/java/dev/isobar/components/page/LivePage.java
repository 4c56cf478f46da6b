package dev.isobar.components.page;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a page that shows the latest rows. Writing only updates a {@link PageContent}, so no browser can slow it. */
public final class LivePage implements Sink {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(LivePage.class);
    private static final int FIRST_PORT = 8100;
    private static final int PORTS = 700;

    private final String title;
    private final List<String> fields;
    private List<String> key = List.of();
    private String charted = "";
    private String period = "";
    private String address = "127.0.0.1";
    private int port;
    private List<String> hostNames = List.of();

    public LivePage(String title, List<String> fields) {
        this.title = title;
        this.fields = fields;
    }

    /** Keeps only the latest row for each value of these fields. */
    public LivePage keyedBy(List<String> keyFields) {
        key = keyFields;
        return this;
    }

    public LivePage charting(String numberField) {
        charted = numberField;
        return this;
    }

    /** Shows only the rows that have this field's greatest value so far. */
    public LivePage onlyTheLatest(String field) {
        period = field;
        return this;
    }

    public LivePage listeningOn(String ownAddress) {
        address = ownAddress;
        return this;
    }

    public LivePage port(int number) {
        port = number;
        return this;
    }

    /** Further host names under which browsers may reach the page. */
    public LivePage hostNames(List<String> names) {
        hostNames = names;
        return this;
    }

    @Override
    public Optional<List<String>> upsertKey() {
        return key.isEmpty() ? Optional.empty() : Optional.of(key);
    }

    @Override
    public Writer open(Task task) throws IOException {
        PageContent content = new PageContent(title.isEmpty() ? task.component() : title, fields, key, charted, period);
        PageServer server = serve(content, task);
        try {
            LOG.info("The live page is at {}, for the link that \"isobar pages\" prints", server.address());
            if (task.notes().isPresent()) {
                task.notes().get().write(task.component(), server.address().toString());
            }
        } catch (IOException e) {
            server.close();
            throw e;
        }
        return new Writer() {
            @Override
            public List<Refusal> write(List<Row> rows) {
                content.add(rows);
                return List.of();
            }

            @Override
            public boolean mayHave(Row row) {
                return content.has(row);
            }

            @Override
            public void close() {
                server.close();
            }
        };
    }

    /** Without a fixed port, starts from a port derived from the page's name, so that an open tab finds the next run. */
    @SuppressWarnings("AddressSelection") // A server listens on one address.
    private PageServer serve(PageContent content, Task task) throws IOException {
        InetAddress own = InetAddress.getByName(address);
        int start = Math.floorMod((title + task.component()).hashCode(), PORTS);
        for (int tried = 0; ; tried++) {
            int next = port > 0 ? port : FIRST_PORT + (start + tried) % PORTS;
            try {
                return new PageServer(
                        new InetSocketAddress(own, next),
                        hostNames,
                        new PageAccess(task.component(), task.secrets()),
                        content);
            } catch (BindException e) {
                if (port > 0 || tried == 50) {
                    throw Service.failure("The page cannot listen on " + address + ", port " + next, e);
                }
            }
        }
    }
}
