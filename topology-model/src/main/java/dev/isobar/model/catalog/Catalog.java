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

/** Every component type, in the order of the palette. */
public final class Catalog {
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

    private Catalog() {}

    public static List<ComponentType> types() {
        return TYPES;
    }

    public static Optional<ComponentType> find(String id) {
        return TYPES.stream().filter(type -> type.about().id().equals(id)).findFirst();
    }

    /** A source that reads these fields from a CSV or JSON Lines file. */
    public static Component fileSource(String id, Path file, Schema fields) {
        return Component.of(id, FileSourceType.TYPE)
                .with(FileSourceType.PATH, new Value.Text(file.toString()))
                .with(FileSourceType.FIELDS, new Value.Fields(fields));
    }
}
