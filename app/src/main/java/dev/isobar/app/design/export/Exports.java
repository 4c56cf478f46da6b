package dev.isobar.app.design.export;

import dev.isobar.app.design.designer.Services;
import dev.isobar.app.design.document.Document;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.workflows.Exporter;
import dev.isobar.workflows.FluxExporter;
import java.nio.file.Path;

/** Asks where a drawing's export goes, and starts it. */
public record Exports(Services services) {
    public void jar(Document document) {
        document.commitTyping();
        Topology topology = document.topology();
        Bindings bindings = document.bindings();
        services.choosers()
                .save("Export as a Jar", bindings.project(), TopologyCompiler.stormName(topology.name()) + ".jar")
                .ifPresent(file -> start(
                        bindings,
                        file,
                        progress -> exporter()
                                .jar(topology, bindings, file, progress)
                                .advice()));
    }

    /** The chooser names a new folder, beside the project. */
    public void maven(Document document) {
        document.commitTyping();
        Topology topology = document.topology();
        Bindings bindings = document.bindings();
        services.choosers()
                .save(
                        "Name a New Folder for the Maven Project",
                        bindings.project().resolveSibling(""),
                        TopologyCompiler.stormName(topology.name()) + "-maven")
                .ifPresent(folder -> start(
                        bindings,
                        folder,
                        progress -> exporter()
                                .maven(topology, bindings, folder, progress)
                                .advice()));
    }

    public void flux(Document document) {
        document.commitTyping();
        Topology topology = document.topology();
        Bindings bindings = document.bindings();
        FluxExporter exporter = new FluxExporter(services.runner().builder());
        services.choosers()
                .save("Export as Flux", bindings.project(), TopologyCompiler.stormName(topology.name()) + ".flux.yaml")
                .ifPresent(file -> start(
                        bindings,
                        file,
                        progress -> exporter.write(topology, bindings, file, progress)
                                .advice()));
    }

    /** Saves the code that is open first, since an export reads it from disk. */
    public void start(Bindings bindings, Path target, ExportDialog.Work work) {
        services.codePages()
                .saveAll(
                        bindings.project(),
                        () -> ExportDialog.start(services.dialogs(), services.background(), target, work));
    }

    private Exporter exporter() {
        return new Exporter(services.runner().builder());
    }
}
