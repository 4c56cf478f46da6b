package dev.isobar.app.design.own;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.design.palette.Palette;
import dev.isobar.app.kit.background.Background;
import dev.isobar.compiler.classes.FoundClass;
import dev.isobar.compiler.classes.MemberSignature;
import dev.isobar.compiler.project.ComponentFinder;
import dev.isobar.model.declaration.ComponentType;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Keeps the palette's list of the spouts and bolts in the project that is in front. */
public final class ProjectClasses {
    private final ComponentFinder finder;
    private final Background background;
    private final Palette palette;
    private Optional<Path> wanted = Optional.empty();
    private boolean busy;

    public ProjectClasses(ComponentFinder finder, Background background, Palette palette) {
        this.finder = finder;
        this.background = background;
        this.palette = palette;
    }

    /** If the libraries cannot be read, the list is empty and the Problems pane says why. */
    public void show(Path project) {
        if (busy) {
            wanted = Optional.of(project);
            return;
        }
        busy = true;
        background.run(() -> finder.find(project), this::finish, failure -> finish(List.of()));
    }

    private void finish(List<FoundClass> found) {
        busy = false;
        palette.setOwn(found.stream().map(ProjectClasses::entry).toList());
        Optional<Path> next = wanted;
        wanted = Optional.empty();
        next.ifPresent(this::show);
    }

    private static Palette.Entry entry(FoundClass found) {
        ComponentType.About kind = found.type().about();
        String name = found.simpleName();
        String help =
                found.constructors().stream().map(MemberSignature::toString).collect(joining("\n"));
        ComponentType.About about = new ComponentType.About(name, name, kind.role(), kind.icon(), found.name(), help);
        return new Palette.Entry(about, found.home().replaceFirst("\\.jar$", ""), found.card());
    }
}
