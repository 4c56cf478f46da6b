package dev.isobar.compiler.flux;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.classes.Construction;
import dev.isobar.compiler.export.StateAdvice;
import dev.isobar.compiler.generate.Generator;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.WorkerLibrary;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.flux.FluxGap;
import dev.isobar.model.flux.FluxText;
import dev.isobar.model.flux.PlainFlux;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.SystemInputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes a drawing as Flux. It names the user's own classes where it can, and takes the rest from the exported jar. */
public final class FluxExport {
    /** The comment that an exported file starts with. */
    public static final String FIRST_LINE = "Exported by Isobar.";

    private static final String FROM_ENVIRONMENT = "ENV-";

    private final CheckedTopology checked;
    private final TopologyCompiler compiler;

    private final FluxRelease release;
    private final List<String> advice = new ArrayList<>();

    /**
     * The Flux text, and advice on how to run it and on what Flux cannot express. The text starts with the advice as a
     * comment.
     */
    public record Written(String text, List<String> advice) {}

    /** {@code checked} has been verified for {@link WorkerLocation#ELSEWHERE}. It must have no errors if it {@link #needsBuild}. */
    public FluxExport(CheckedTopology checked, TopologyCompiler compiler, FluxRelease release) {
        this.release = release;
        this.checked = checked;
        this.compiler = compiler;
    }

    /** Whether it has built-in components, whose code exists only once it is built. */
    public static boolean needsBuild(CheckedTopology checked) {
        return !checked.components().values().stream().allMatch(CheckedComponent::isRaw);
    }

    /** {@code fileName} is for the advice. */
    public Written write(String fileName, Consumer<TopologyCompiler.Stage> progress)
            throws IOException, InterruptedException {
        FluxText text;
        try {
            text = needsBuild(checked) ? allFromJar(progress) : ofOwnCode(progress);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        SortedSet<String> placeholders = text.placeholders();
        List<String> variables = placeholders.stream()
                .filter(name -> name.startsWith(FROM_ENVIRONMENT))
                .map(name -> name.substring(FROM_ENVIRONMENT.length()))
                .toList();
        placeholders.removeIf(name -> name.startsWith(FROM_ENVIRONMENT));
        if (!variables.isEmpty()) {
            advice.add("Flux reads these from the environment at submit, and puts them in the topology: "
                    + String.join(", ", variables) + ".");
        }
        if (!placeholders.isEmpty()) {
            advice.add("These have no value, so the filter file must give them one: " + String.join(", ", placeholders)
                    + ".");
        }
        // With no filter at all, Flux fails on the first placeholder that it cannot fill.
        String filters =
                (variables.isEmpty() ? "" : "--env-filter ") + (placeholders.isEmpty() ? "" : "--filter FILE ");
        String flux = "org.apache.storm.flux.Flux --artifacts org.apache.storm:flux-core:" + release.version();
        advice.add(0, "Submit it with: storm jar %s.jar %s %s%s".formatted(name(), flux, filters, fileName));
        return new Written(
                text.text(Stream.concat(Stream.of(FIRST_LINE), advice.stream()).toList()), List.copyOf(advice));
    }

    private FluxText ofOwnCode(Consumer<TopologyCompiler.Stage> progress) throws IOException, InterruptedException {
        Map<String, Construction> bound = compiler.code()
                .inspect(checked, WorkerLocation.ELSEWHERE, LibraryResolver.FetchPolicy.LOCAL_ONLY)
                .constructions();
        Map<Recipe, Optional<Recipe>> exact = new HashMap<>();
        bound.values().forEach(construction -> exact.putAll(construction.inFlux()));
        FluxText text = emptyText(checked.config());
        List<FluxGap> gaps = new PlainFlux(checked, exact, text, release.hasComponentConfig()).write(Map.of());
        Optional<WorkerLibrary> relocated = WorkerLibrary.namedIn(text.text(List.of()));
        if (relocated.isPresent() && checked.canRun()) {
            advice.add("It names a class of %s*, which the exported jar relocates, so classes in that jar carry it."
                    .formatted(relocated.get().prefix()));
            return allFromJar(progress);
        }
        if (!gaps.isEmpty() && checked.canRun()) {
            gaps.forEach(gap -> advice.add(gap.sentence() + ", so a class in the jar carries it."));
            // Storm wires the checkpoints of stateful bolts for a whole topology, or not at all.
            if (gaps.stream().anyMatch(gap -> gap.card().isEmpty())
                    || bound.values().stream().anyMatch(Construction::isStateful)) {
                return allFromJar(progress);
            }
            text = withCardsFromJar(
                    gaps.stream()
                            .flatMap(gap -> gap.card().flatMap(checked::component).stream())
                            .distinct()
                            .toList(),
                    exact);
        } else {
            omitOrFail(gaps);
        }
        advisePlain(bound);
        return text;
    }

    private FluxText withCardsFromJar(List<CheckedComponent> cards, Map<Recipe, Optional<Recipe>> exact) {
        FluxText text = emptyText(DrawnFlux.withProbe(checked.config()));
        DrawnFlux.declare(text, className());
        Map<String, Recipe> fromJar = new HashMap<>();
        for (CheckedComponent card : cards) {
            fromJar.put(card.id(), DrawnFlux.vertex(card.role() == ComponentType.Role.SOURCE, card.id()));
        }
        new PlainFlux(checked, exact, text, release.hasComponentConfig()).write(fromJar);
        adviseJar(cards.stream()
                .flatMap(card -> card.values().secrets())
                .distinct()
                .toList());
        return text;
    }

    private void omitOrFail(List<FluxGap> gaps) throws IOException {
        String remedy = " A class in the exported jar can carry it, once the drawing has no errors.";
        List<String> fatal = gaps.stream()
                .filter(gap -> !gap.canBeLeftOut())
                .map(gap -> gap.sentence() + "." + remedy)
                .toList();
        if (!fatal.isEmpty()) {
            throw new IOException(String.join("\n", fatal));
        }
        gaps.forEach(gap -> advice.add("LEFT OUT: " + gap.sentence() + "." + remedy));
    }

    private void advisePlain(Map<String, Construction> bound) {
        List<String> unchecked = checked.components().values().stream()
                .filter(card -> card.type().origin() == CodeOrigin.JAVA_CLASS && !bound.containsKey(card.id()))
                .map(CheckedComponent::id)
                .toList();
        if (!unchecked.isEmpty()) {
            advice.add(
                    "Written as drawn, and not checked against their classes: " + String.join(", ", unchecked) + ".");
        }
        checked.components().values().stream()
                .filter(card -> card.role() != ComponentType.Role.SOURCE
                        && card.inputs().isEmpty()
                        && SystemInputs.of(card.id(), card.values()).isEmpty())
                .forEach(card -> advice.add("Flux will drop the bolt " + card.id() + ", which has no input."));
        if (checked.components().values().stream().anyMatch(card -> card.type().origin() == CodeOrigin.SCRIPT)) {
            advice.add(
                    "Its scripts run in Flux's shell components, so the jar needs the library org.apache.storm:flux-wrappers.");
        }
        if (checked.secretsInConfig().findAny().isPresent()) {
            advice.add("A secret that Flux puts in the config can be read in Storm UI and in the workers' logs.");
        }
        Settings config = checked.config();
        String unset = Stream.of(Settings.Setting.values())
                .filter(setting -> config.get(setting.key()).isEmpty())
                .map(setting -> setting.key() + " (" + config.get(setting) + ")")
                .collect(joining(", "));
        if (!unset.isEmpty()) {
            advice.add("The drawing does not set these, so the cluster's values replace Isobar's: " + unset + ".");
        }
        if (!checked.topology().parameters().isEmpty()) {
            advice.add("Parameters are written as their values.");
        }
    }

    private FluxText allFromJar(Consumer<TopologyCompiler.Stage> progress) throws IOException, InterruptedException {
        adviseJar(checked.secretsOnACluster());
        StateAdvice.of(checked).ifPresent(advice::add);
        try (TempFolder scratch = new TempFolder()) {
            return DrawnFlux.of(
                    compiler.build(checked, WorkerLocation.ELSEWHERE, scratch.folder(), progress),
                    className(),
                    List.copyOf(checked.components().keySet()));
        }
    }

    private void adviseJar(Collection<String> secrets) {
        advice.add(
                "It names classes in the exported jar. Export that from the same drawing, with the same parameters.");
        secrets.forEach(
                name -> advice.add("The workers read the secret " + name + " from " + Secrets.variable(name) + "."));
    }

    private FluxText emptyText(Settings config) {
        return new FluxText(name(), config, Optional.of(Secrets::variable));
    }

    private String name() {
        return TopologyCompiler.stormName(checked.topology().name());
    }

    private String className() {
        return Generator.qualifiedName(checked.topology().name());
    }
}
