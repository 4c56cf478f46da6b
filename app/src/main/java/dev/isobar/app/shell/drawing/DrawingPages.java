package dev.isobar.app.shell.drawing;

import static java.util.stream.Collectors.toSet;

import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.designer.BrokenFilePage;
import dev.isobar.app.design.document.DiskCopy;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.TextFile;
import dev.isobar.app.design.drafts.Draft;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.Project;
import dev.isobar.workflows.home.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Makes new drawings, and opens saved and recovered ones, each on a page. */
public record DrawingPages(
        Pages pages,
        BiFunction<Document, Drafts.Slot, DrawingPage> newPage,
        CodePages codePages,
        Drafts drafts,
        Optional<Samples> samples,
        Function<Path, Catalog> catalogOfProject,
        Dialogs dialogs,
        Background background) {

    /** The drawing's paths are relative to {@code workingFolder} until it is saved. */
    public DrawingPage create(Path workingFolder) {
        Set<String> taken =
                pages.all(DrawingPage.class).map(page -> page.topology().name()).collect(toSet());
        String name = "untitled";
        for (int n = 2; taken.contains(name); n++) {
            name = "untitled-" + n;
        }
        DrawingPage page = newPage.apply(Document.untitled(name, workingFolder), drafts.newSlot());
        pages.show(page);
        page.editor().focusCanvas();
        return page;
    }

    public void open(Path path) {
        open(path, page -> {});
    }

    /**
     * Opens a topology file, or the main topology of a project's folder. A file that is already open becomes the active
     * page, and a broken file opens as text. A folder with no topology gets a new drawing.
     */
    public void open(Path path, Consumer<DrawingPage> then) {
        open(path, then, () -> {});
    }

    public void open(Path path, Consumer<DrawingPage> then, Runnable failed) {
        background.run(() -> read(path, then), Runnable::run, failure -> {
            failed.run();
            dialogs.fail("Cannot open " + Objects.requireNonNullElse(path.getFileName(), path), failure);
        });
    }

    /** Opens the user's own copy of a sample, so that neither an edit nor a run writes into Isobar's folder. */
    public void openSample(Path file, Consumer<DrawingPage> then) {
        dialogs.attempt("Cannot copy the sample", () -> samples.orElseThrow().ownCopy(file), own -> open(own, then));
    }

    /** Opens what ended windows left unsaved, and then goes on. */
    public void recover(Runnable then) {
        Consumer<String> fail = failure -> dialogs.fail("Cannot recover unsaved work", failure);
        background.run(
                () -> {
                    List<Runnable> steps = new ArrayList<>();
                    for (Drafts.Found found : drafts.adopt(failure -> steps.add(() -> fail.accept(failure)))) {
                        steps.add(restore(found));
                    }
                    return steps;
                },
                steps -> {
                    steps.forEach(Runnable::run);
                    then.run();
                },
                fail.andThen(failure -> then.run()));
    }

    /** Uses the disk, and returns what is left to do on the JavaFX thread. */
    private Runnable read(Path path, Consumer<DrawingPage> then) throws IOException {
        if (Files.isDirectory(path) && Project.topologiesIn(path).isEmpty()) {
            return () -> then.accept(create(path.toAbsolutePath().normalize()));
        }
        Project project = Project.at(path);
        Path named = project.main().orElse(project.topologies().get(0));
        Path file = samples.isPresent() ? samples.get().toWorkOn(named) : named;
        try {
            DiskCopy copy = DiskCopy.read(file);
            // Any other drawing need not wait for its project's libraries.
            Catalog catalog =
                    LibraryCards.areIn(copy.topology()) ? catalogOfProject.apply(copy.folder()) : Catalog.BUILT_IN;
            return () -> {
                DrawingPage page = pages.show(
                        DrawingPage.class, open -> open.document().file().equals(Optional.of(copy.path())), () -> {
                            Document document = Document.of(copy);
                            document.setCatalog(catalog);
                            return newPage.apply(document, drafts.newSlot());
                        });
                page.editor().focusCanvas();
                then.accept(page);
            };
        } catch (FormatException broken) {
            TextFile.OnDisk text = TextFile.OnDisk.read(file);
            return () -> pages.show(
                    BrokenFilePage.class,
                    open -> open.file().equals(text.file()),
                    () -> brokenFilePage(text, text.text(), drafts.newSlot()));
        }
    }

    /** As {@link #read}. */
    private Runnable restore(Drafts.Found found) {
        Draft draft = found.draft();
        if (CodePages.isCode(draft)) {
            return codePages.recover(found);
        }
        try {
            Supplier<Document> document = Document.recover(draft);
            return () -> {
                DrawingPage page = newPage.apply(document.get(), found.slot());
                pages.show(page);
                page.draftKeeper().announceRecovery();
            };
        } catch (FormatException stillBroken) {
            TextFile.OnDisk onDisk = TextFile.OnDisk.behind(draft);
            return () -> {
                BrokenFilePage page = brokenFilePage(onDisk, draft.text(), found.slot());
                pages.show(page);
                page.draftKeeper().announceRecovery();
            };
        }
    }

    private BrokenFilePage brokenFilePage(TextFile.OnDisk onDisk, String text, Drafts.Slot slot) {
        return new BrokenFilePage(
                onDisk, text, dialogs, background, slot, page -> open(page.file(), drawing -> pages.close(page)));
    }
}
