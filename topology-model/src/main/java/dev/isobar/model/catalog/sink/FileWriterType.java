package dev.isobar.model.catalog.sink;

import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.Values;
import java.util.List;

/** A sink that writes each tuple once to one file, from a single task. */
abstract class FileWriterType extends DeclaredType {
    public static final Property PATH = Property.required(
            "path",
            "File",
            Kind.OUTPUT_FILE,
            "A new run replaces what an earlier run wrote there, or renames it if that run had an endless source. It refuses any other file.");

    FileWriterType(String id, String name, String icon, String summary, String help) {
        super(id, name, Role.SINK, icon, summary, help + ReplayHelp.WRITTEN_ONCE, List.of(PATH));
    }

    @Override
    public List<String> streams(Values values) {
        return List.of();
    }

    @Override
    public Scaling scaling() {
        return Scaling.SINGLE;
    }

    @Override
    public boolean isReadable() {
        return true;
    }

    @Override
    public boolean isExact(Values values) {
        return true;
    }
}
