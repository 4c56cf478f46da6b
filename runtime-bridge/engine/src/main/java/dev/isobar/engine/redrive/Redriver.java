package dev.isobar.engine.redrive;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.AtomicFile;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.protocol.RedriveReport;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.StateException;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link RedriveLedger}, off the spout's thread. Nothing leaves it before it is saved: no tuple, no mark and no report.
 *
 * <ul>
 *   <li>A crash before a letter is saved: the request is still among the credentials, and is answered again.
 *   <li>A crash or a redeploy after that: the letter is sent again under the same id, and is filtered as any replay.
 *   <li>A request that comes twice: the ledger has its letters, and takes none of them.
 * </ul>
 */
final class Redriver implements Environment.Work {
    private static final int ANSWERS_KEPT = 16;
    private static final int REFUSALS_KEPT = 10_000;
    private static final int MAX_REASON_CHARS = 500;

    /** The tuples of one letter, which is done once they are all acked. */
    record Dispatch(long position, List<ReturnRoutes.Parcel> parcels) {}

    private final TopologyContext context;
    private final Environment environment;
    private final StateStore store;
    private final Map<String, Source> sources;
    private final Secrets secrets;

    private final Queue<Dispatch> toSend = new ConcurrentLinkedQueue<>();
    private final Queue<Long> acked = new ConcurrentLinkedQueue<>();
    private volatile String request = "";
    private volatile ProgressMark.@Nullable Split progress;

    private final List<Dispatch> unsaved = new ArrayList<>();
    private final Map<Long, String> obstacles = new HashMap<>();
    private final List<String> answered = new ArrayList<>();
    private final Map<String, RedriveReport.Refused> refused = new LinkedHashMap<>();
    private @Nullable Checkpoints checkpoints;
    private @Nullable RedriveLedger ledger;
    private String lastRequest = "";
    private boolean changed;

    Redriver(TopologyContext context, StateStore store, Map<String, Source> sources, Secrets secrets) {
        this.context = context;
        this.environment = Environment.of(context);
        this.store = store;
        this.sources = sources;
        this.secrets = secrets;
    }

    void request(String json) {
        request = json;
    }

    @Nullable
    Dispatch nextToSend() {
        return toSend.poll();
    }

    void acked(long position) {
        acked.add(position);
    }

    /** Null until a letter has been taken. */
    ProgressMark.@Nullable Split progress() {
        return progress;
    }

    @Override
    public boolean step() throws IOException {
        // A run that is refused is retried and not ended here, so that it is a card which reports the refusal.
        if (checkpoints == null) {
            checkpoints = Tasks.checkpoints(store, context, secrets);
        }
        if (ledger == null) {
            ledger = restore(checkpoints);
        }
        try {
            String json = request;
            if (!json.equals(lastRequest)) {
                answer(parseOnce(json), checkpoints, ledger);
                lastRequest = json;
            }
            for (Long position; (position = acked.poll()) != null; changed = true) {
                ledger.done(position);
            }
            if (changed) {
                checkpoints.save(ledger.takeChanges());
                publish(ledger);
                changed = false;
            }
            return false;
        } catch (StateException e) {
            throw e.fatal();
        }
    }

    private long split() {
        return SplitKind.REDRIVE.split(requireNonNull(checkpoints).lineage().split(""));
    }

    private RedriveLedger restore(Checkpoints from) throws IOException {
        RedriveLedger restored = new RedriveLedger(context.getStormId(), from.takeOver(new LedgerInheritance(sources)));
        ReturnRoutes routes = new ReturnRoutes(context, split());
        restored.unacked().forEach((position, letter) -> {
            try {
                unsaved.add(new Dispatch(position, routes.of(letter, position)));
            } catch (IOException e) {
                // Some cards may have it already, so it keeps its id for a build that can send it.
                obstacles.put(position, secrets.conceal(String.valueOf(e.getMessage())));
            }
        });
        changed = true;
        return restored;
    }

    /** A request that cannot be read stays among the credentials, and must not hold up the letters that were taken. */
    private RedriveRequest parseOnce(String json) throws IOException {
        try {
            return RedriveRequest.parse(json);
        } catch (IOException e) {
            lastRequest = json;
            throw e;
        }
    }

    private void answer(RedriveRequest asked, Checkpoints own, RedriveLedger known) throws IOException {
        ReturnRoutes routes = new ReturnRoutes(context, split());
        LetterIntake intake = new LetterIntake(own, known, routes, sources, secrets);
        for (RedriveRequest.Letter letter : intake.admit(asked.letters())) {
            try {
                // Making room for an earlier letter may have dropped this one's run.
                if (!known.makeRoom(letter.run())
                        || Lapse.of(known.ancestry(), letter).isPresent()) {
                    throw new IOException(
                            "a deployment remembers only " + RedriveLedger.MAX_LETTERS + " re-driven letters");
                }
                long position = known.nextPosition();
                unsaved.add(new Dispatch(position, routes.of(letter, position)));
                known.take(letter);
            } catch (IOException e) {
                intake.refuse(letter, String.valueOf(e.getMessage()));
            }
        }
        asked.letters().forEach(letter -> refused.remove(letter.id()));
        intake.refused().forEach(refusal -> refused.put(refusal.letter(), shortened(refusal)));
        while (refused.size() > REFUSALS_KEPT) {
            refused.remove(refused.keySet().iterator().next());
        }
        answered.add(asked.id());
        answered.subList(0, Math.max(0, answered.size() - ANSWERS_KEPT)).clear();
        changed = true;
    }

    private static RedriveReport.Refused shortened(RedriveReport.Refused refusal) {
        String reason = refusal.reason();
        return new RedriveReport.Refused(
                refusal.letter(),
                reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS)),
                refusal.undecodable());
    }

    private void publish(RedriveLedger saved) throws IOException {
        toSend.addAll(unsaved);
        unsaved.clear();
        if (saved.revision() > 0) {
            progress = new ProgressMark.Split(split(), saved.ackedPrefix(), ProgressMark.Activity.QUIET);
        }
        RedriveReport report = new RedriveReport(
                saved.revision(),
                environment.millis(),
                saved.ancestry(),
                saved.taken(obstacles),
                answered,
                List.copyOf(refused.values()));
        AtomicFile.replace(
                Files.createDirectories(environment.workerFolder()).resolve(RedriveReport.FILE_NAME),
                draft -> Files.writeString(draft, report.json()));
    }
}
