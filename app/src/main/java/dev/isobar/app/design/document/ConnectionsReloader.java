package dev.isobar.app.design.document;

import dev.isobar.app.kit.background.Background;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.file.ConnectionsFile;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps a document's named connections as its project's file has them, whoever changes that. */
final class ConnectionsReloader {
    private final Document document;
    private final Background background;
    private final FileWatch watch;

    ConnectionsReloader(Document document, Background background) {
        this.document = document;
        this.background = background;
        watch = new FileWatch(
                background,
                () -> Optional.of(ConnectionsFile.in(document.bindings().project())),
                this::onDigest);
    }

    /** What the document was last given, and from where. */
    private record Given(Path project, String digest, ProjectConnections connections) {}

    private Optional<Given> given = Optional.empty();

    private void onDigest(String digest) {
        Given now = new Given(
                document.bindings().project(),
                digest,
                document.topology().connections().project());
        if (!given.equals(Optional.of(now))) {
            background.run(
                    () -> ConnectionsFile.read(now.project()),
                    read -> {
                        given = Optional.of(new Given(now.project(), digest, read));
                        // The dialog may have saved newer ones meanwhile.
                        if (document.topology().connections().project().equals(now.connections())) {
                            document.setConnections(read);
                        }
                    },
                    failure -> {});
        }
    }

    void stop() {
        watch.stop();
    }
}
