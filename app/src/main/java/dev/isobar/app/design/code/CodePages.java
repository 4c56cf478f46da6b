package dev.isobar.app.design.code;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.TextFile;
import dev.isobar.app.design.drafts.Draft;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.compiler.assist.NameDefinition;
import dev.isobar.compiler.assist.SourceText;
import dev.isobar.compiler.library.ApiJar;
import dev.isobar.compiler.library.Pom;
import dev.isobar.compiler.skeleton.GeneratedFile;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.own.Recipe;
import dev.isobar.workflows.build.DrawingBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens a project's sources, scripts and pom.xml, each on a page. */
public final class CodePages {
    private static final long MAX_BYTES = 1 << 20;

    private final Pages pages;
    private final Background background;
    private final Dialogs dialogs;
    private final DrawingBuilder builder;
    private final Drafts drafts;

    /** The drawing that code is opened from. Run and Problems still act on that drawing while the code is in front. */
    public record Drawing(Page page, Document document, Runnable recheck) {}

    private record Opened(TextFile.OnDisk text, boolean isGenerated) {}

    public CodePages(Pages pages, Background background, Dialogs dialogs, DrawingBuilder builder, Drafts drafts) {
        this.pages = pages;
        this.background = background;
        this.dialogs = dialogs;
        this.builder = builder;
        this.drafts = drafts;
    }

    /** Brings a file to the front, with the cursor on a line counted from 1. Line 0 leaves the cursor alone. */
    public void open(Optional<Drawing> from, Path file, int line) {
        dialogs.attempt(
                "Cannot open " + file.getFileName(),
                () -> {
                    if (Files.size(file) > MAX_BYTES) {
                        throw new IOException("Isobar edits files of up to 1 MB");
                    }
                    return new Opened(
                            TextFile.OnDisk.read(file), GeneratedFile.stateOf(file) == GeneratedFile.State.GENERATED);
                },
                opened -> {
                    CodePage page = pages.show(
                            CodePage.class,
                            open -> open.text().file().equals(opened.text().file()),
                            () -> page(from, opened.text(), opened.text().text(), drafts.newSlot()));
                    if (opened.isGenerated() && !page.text().isUnsaved()) {
                        page.lockAsGenerated();
                    }
                    if (line > 0) {
                        page.goTo(line);
                    }
                });
    }

    /** Opens the code of a card. Where there is none it offers a skeleton, and for a library's class it runs {@code otherwise}. */
    public void openCard(Drawing from, String id, Runnable otherwise) {
        from.document().commitTyping();
        CheckedTopology checked = from.document().checkedNow();
        CheckedComponent card = checked.component(id).orElseThrow();
        Path project = checked.bindings().project();
        Optional<Path> file = new ProjectLayout(project).codeOf(card.type(), card.values());
        dialogs.<Runnable>attempt(
                "Cannot open the code of " + id,
                () -> {
                    if (file.filter(Files::exists).isPresent()) {
                        return () -> open(Optional.of(from), file.get(), 0);
                    }
                    if (file.isEmpty() || isInLibrary(project, card)) {
                        return otherwise;
                    }
                    Optional<Skeleton> skeleton = Skeleton.of(checked, card);
                    return skeleton.isEmpty() ? otherwise : () -> offer(from, id, skeleton.get());
                },
                Runnable::run);
    }

    private boolean isInLibrary(Path project, CheckedComponent card) throws IOException {
        return card.type().origin() == CodeOrigin.JAVA_CLASS
                && builder.code()
                        .hasClass(project, card.values().text(Recipe.CLASS).strip());
    }

    private void offer(Drawing from, String id, Skeleton skeleton) {
        dialogs.ask(
                "Write a skeleton for " + id + "?",
                "There is no " + skeleton.file()
                        + " yet. A skeleton has getters and emit methods for the fields that are drawn.",
                new Dialogs.Answer("Write Skeleton", () -> write(from, () -> skeleton, () -> {})));
    }

    /** Writes a skeleton and opens it. Java also gets a pom.xml, where the project has none, for other IDEs. */
    public void write(Drawing from, Supplier<Skeleton> skeleton, Runnable then) {
        Path project = from.document().bindings().project();
        dialogs.attempt(
                "Cannot write the skeleton",
                () -> {
                    Skeleton start = skeleton.get();
                    start.create();
                    if (SyntaxHighlighter.of(start.file()) == SyntaxHighlighter.JAVA) {
                        Pom.ensure(project);
                    }
                    if (start.usesApi()) {
                        ApiJar.provide(project);
                    }
                    return start.file();
                },
                file -> {
                    from.recheck().run();
                    open(Optional.of(from), file, 0);
                    then.run();
                });
    }

    /** Brings the generated base classes on disk up to date, for other IDEs and for git. */
    public void refreshBases(Document document) {
        CheckedTopology checked = document.checkedNow();
        dialogs.attempt(
                "Cannot update the generated code",
                () -> {
                    builder.code().refreshBases(checked);
                    return checked;
                },
                done -> {});
    }

    /** Runs {@code then} once no code of the project is unsaved, so that a run has what the user sees. */
    public void saveAll(Path project, Runnable then) {
        pages.all(CodePage.class)
                .map(CodePage::text)
                .filter(text -> text.isUnsaved() && text.file().startsWith(project.normalize()))
                .findFirst()
                .ifPresentOrElse(text -> text.save(() -> saveAll(project, then)), then);
    }

    /** Whether a draft is of code, and not of a drawing. */
    public static boolean isCode(Draft draft) {
        return ProjectLayout.around(draft.file()).isPresent()
                && !TopologyFile.isOne(draft.file())
                && !SavedGroups.isOne(draft.file());
    }

    /** Reads the disk, and returns what opens the draft on the JavaFX thread. */
    public Runnable recover(Drafts.Found found) {
        TextFile.OnDisk onDisk = TextFile.OnDisk.behind(found.draft());
        return () -> {
            CodePage page = page(Optional.empty(), onDisk, found.draft().text(), found.slot());
            pages.show(page);
            page.text().draftKeeper().announceRecovery();
        };
    }

    private CodePage page(Optional<Drawing> from, TextFile.OnDisk onDisk, String text, Drafts.Slot slot) {
        TextFile file = new TextFile(onDisk, text, background, dialogs, slot);
        CodeEditor editor = new CodeEditor(
                file.area(),
                SyntaxHighlighter.of(file.file()),
                builder.assistant(),
                () -> source(from, file),
                definition -> {
                    if (definition instanceof NameDefinition.InFile at) {
                        open(from, at.file(), at.line());
                    }
                },
                background);
        return new CodePage(file, from, editor);
    }

    private SourceText source(Optional<Drawing> from, TextFile file) {
        Optional<ProjectLayout> project = ProjectLayout.around(file.file());
        Map<Path, String> unsaved = pages.all(CodePage.class)
                .map(CodePage::text)
                .filter(other -> other.isUnsaved()
                        && project.filter(layout -> other.file().startsWith(layout.java()))
                                .isPresent())
                .collect(toMap(TextFile::file, other -> other.area().getText(), (one, other) -> one));
        return new SourceText.OfFile(
                file.area().getText(), file.file(), from.map(Drawing::document).map(Document::checkedNow), unsaved);
    }
}
