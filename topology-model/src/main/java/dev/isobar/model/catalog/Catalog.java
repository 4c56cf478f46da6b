package dev.isobar.model.catalog;

import dev.isobar.model.Component;
import dev.isobar.model.catalog.connectors.DrpcReplyType;
import dev.isobar.model.catalog.connectors.DrpcRequestType;
import dev.isobar.model.catalog.connectors.FileLookupType;
import dev.isobar.model.catalog.connectors.HttpSourceType;
import dev.isobar.model.catalog.connectors.KafkaSinkType;
import dev.isobar.model.catalog.connectors.KafkaSourceType;
import dev.isobar.model.catalog.connectors.LivePageType;
import dev.isobar.model.catalog.connectors.LogTailType;
import dev.isobar.model.catalog.connectors.RedisLookupType;
import dev.isobar.model.catalog.connectors.RedisSinkType;
import dev.isobar.model.catalog.connectors.RedisStreamType;
import dev.isobar.model.catalog.connectors.SqlLookupType;
import dev.isobar.model.catalog.connectors.SqlSinkType;
import dev.isobar.model.catalog.connectors.WebFeedType;
import dev.isobar.model.catalog.connectors.WebhookType;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.shape.ExplodeType;
import dev.isobar.model.catalog.shape.ExtractType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.shape.ParseType;
import dev.isobar.model.catalog.shape.RouteType;
import dev.isobar.model.catalog.shape.SelectType;
import dev.isobar.model.catalog.shape.SplitType;
import dev.isobar.model.catalog.sink.CsvSinkType;
import dev.isobar.model.catalog.sink.FileSinkType;
import dev.isobar.model.catalog.sink.LogSinkType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.catalog.source.GeneratorType;
import dev.isobar.model.catalog.window.AggregateType;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.catalog.window.DeduplicateType;
import dev.isobar.model.catalog.window.JoinType;
import dev.isobar.model.catalog.window.SpikeType;
import dev.isobar.model.catalog.window.TopType;
import dev.isobar.model.check.NearestName;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaSourceType;
import dev.isobar.model.own.JavaStepType;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.ScriptType;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The component types that one project can use: the built-in ones, and those that its libraries declare.
 *
 * @param refusals the declarations that could not be used
 * @param unresolved why the project's libraries are not at hand, if they are not
 */
public record Catalog(List<LibraryType> added, List<Refusal> refusals, Optional<String> unresolved) {
    /** In the order of the palette. */
    private static final List<ComponentType> TYPES = List.of(
            FileSourceType.TYPE,
            LogTailType.TYPE,
            GeneratorType.TYPE,
            KafkaSourceType.TYPE,
            RedisStreamType.TYPE,
            WebFeedType.TYPE,
            HttpSourceType.TYPE,
            DrpcRequestType.TYPE,
            FilterType.TYPE,
            ComputeType.TYPE,
            SelectType.TYPE,
            ParseType.TYPE,
            ExtractType.TYPE,
            SplitType.TYPE,
            ExplodeType.TYPE,
            RouteType.TYPE,
            DeduplicateType.TYPE,
            CountType.TYPE,
            AggregateType.TYPE,
            TopType.TYPE,
            JoinType.TYPE,
            SpikeType.TYPE,
            SqlLookupType.TYPE,
            RedisLookupType.TYPE,
            FileLookupType.TYPE,
            FileSinkType.TYPE,
            CsvSinkType.TYPE,
            SqlSinkType.TYPE,
            KafkaSinkType.TYPE,
            RedisSinkType.TYPE,
            WebhookType.TYPE,
            LivePageType.TYPE,
            DrpcReplyType.TYPE,
            LogSinkType.TYPE,
            JavaSourceType.TYPE,
            JavaStepType.TYPE,
            JavaKeyedStepType.TYPE,
            JavaSinkType.TYPE,
            JavaType.SPOUT,
            JavaType.BOLT,
            JavaType.WINDOWED_BOLT,
            JavaType.STATEFUL_BOLT,
            ScriptType.SPOUT,
            ScriptType.BOLT);

    /** The catalog of a project with no libraries. */
    public static final Catalog BUILT_IN = with(List.of(), List.of());

    /**
     * A library's file of declarations that is malformed, or too new.
     *
     * @param prefix of the ids that the file would declare; empty if that is not known
     * @param message names the jar, the line and the cause
     */
    public record Refusal(String prefix, String message) {}

    public Catalog {
        added = List.copyOf(added);
        refusals = List.copyOf(refusals);
    }

    public static Catalog with(List<LibraryType> added, List<Refusal> refusals) {
        return new Catalog(added, refusals, Optional.empty());
    }

    public static Catalog unresolved(String reason) {
        return new Catalog(List.of(), List.of(), Optional.of(reason));
    }

    public List<ComponentType> types() {
        return Stream.concat(TYPES.stream(), added.stream()).toList();
    }

    public Optional<ComponentType> find(String id) {
        return types().stream().filter(type -> type.about().id().equals(id)).findFirst();
    }

    /** Why it lacks the library type with this id, and what to do. */
    public String whyMissing(String id) {
        String lead = "The type " + id + " is missing. ";
        return lead
                + refusals.stream()
                        .filter(refusal -> id.startsWith(refusal.prefix() + "."))
                        .findFirst()
                        .map(Refusal::message)
                        .or(() -> unresolved)
                        .or(() -> NearestName.to(
                                        id,
                                        added.stream()
                                                .map(type -> type.about().id())
                                                .toList())
                                .map(meant -> "Did you mean " + meant + "?"))
                        .orElse("Add the library that declares it, with Code > Add Library or isobar library");
    }

    /** A source that reads these fields from a CSV or JSON Lines file. */
    public static Component fileSource(String id, Path file, Schema fields) {
        return Component.of(id, FileSourceType.TYPE)
                .with(FileSourceType.PATH, new Value.Text(file.toString()))
                .with(FileSourceType.FIELDS, new Value.Fields(fields));
    }
}
