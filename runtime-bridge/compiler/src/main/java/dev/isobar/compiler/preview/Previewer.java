package dev.isobar.compiler.preview;

import static java.util.Objects.requireNonNull;

import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.child.ChildJvm;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.preview.jvm.PreviewJob;
import dev.isobar.compiler.preview.jvm.PreviewMain;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Builds the part of a drawing that can run, and runs it in a JVM of its own. */
public record Previewer(BiFunction<Topology, Bindings, CheckedTopology> verifier, TopologyCompiler compiler) {
    /** Gives the credentials that a part of a drawing needs, or fails saying which is missing. */
    @FunctionalInterface
    public interface Credentials {
        Map<String, String> of(CheckedTopology part) throws IOException;
    }

    /**
     * Interrupt the thread to cancel.
     *
     * @param inputs by card, the tuples that stand in for what it emits
     */
    public Preview run(
            Topology topology, Bindings bindings, Map<String, List<PreviewTuple>> inputs, Credentials credentials)
            throws IOException, InterruptedException {
        try (TempFolder scratch = new TempFolder("isobar-preview")) {
            Path folder = scratch.folder();
            CheckedTopology whole = Checker.check(topology, bindings);
            // The project's code is compiled as one, so the cards that are left out need their base classes too.
            compiler.code().refreshBases(whole);
            Topology reduced = PreviewDrawing.of(whole, inputs, folder.resolve("inputs"));
            CheckedTopology part =
                    verifier.apply(PreviewDrawing.withoutErrors(verifier.apply(reduced, bindings)), bindings);
            if (part.components().isEmpty()) {
                return new Preview(Set.of(), Set.of(), Map.of());
            }
            Optional<Problem> error =
                    part.problems().stream().filter(Problem::isError).findFirst();
            if (error.isPresent()) {
                throw new IOException(error.get().sentence());
            }
            TopologyCompiler.Packed packed = compiler.pack(part, WorkerLocation.HERE, folder, stage -> {});
            GeneratedSource source = packed.source();
            List<PreviewJob.Card> cards = new ArrayList<>();
            for (CheckedComponent card : part.components().values()) {
                String factory = requireNonNull(source.factories().get(card.id()));
                List<PreviewJob.Input> wires = card.inputs().stream()
                        .map(wire -> new PreviewJob.Input(wire.from(), wire.stream()))
                        .toList();
                cards.add(new PreviewJob.Card(card.id(), factory, inputs.containsKey(card.id()), wires));
            }
            Map<String, String> secrets = Map.copyOf(credentials.of(part));
            PreviewJob job = new PreviewJob(
                    source.className(), cards, secrets, packed.jar().toString());
            List<Path> classPath = Stream.concat(compiler.code().storm().stream(), Stream.of(packed.jar()))
                    .toList();
            ChildJvm.Result result = new ChildJvm(PreviewMain.class, classPath).runOrFail(job, "The preview failed");
            return new Preview(
                    part.components().keySet(), inputs.keySet(), byStream(result.all(PreviewJob.Emitted.class)));
        }
    }

    private static Map<Preview.ComponentStream, List<PreviewTuple>> byStream(List<PreviewJob.Emitted> emitted)
            throws IOException {
        Map<Preview.ComponentStream, List<PreviewTuple>> tuples = new HashMap<>();
        for (PreviewJob.Emitted tuple : emitted) {
            tuples.computeIfAbsent(
                            new Preview.ComponentStream(tuple.from(), tuple.stream()), unused -> new ArrayList<>())
                    .add(PreviewTuple.of(PreviewTuple.JSON.readTree(tuple.json())));
        }
        return tuples;
    }
}
