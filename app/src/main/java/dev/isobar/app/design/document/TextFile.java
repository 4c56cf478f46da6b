package dev.isobar.app.design.document;

import static java.util.stream.Collectors.toSet;

import dev.isobar.api.AtomicFile;
import dev.isobar.app.design.drafts.Draft;
import dev.isobar.app.design.drafts.DraftKeeper;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;

/** A file that is edited as text. It follows the file on disk, keeps a draft against a crash, and asks before anything is lost. */
public final class TextFile {
    private final Path file;
    private final Background background;
    private final Dialogs dialogs;
    private final CodeArea area = Nodes.styled(new CodeArea(), "java", "source-editor");
    private final Banner conflict = new Banner();
    private final StringProperty title = new SimpleStringProperty();
    private final DraftKeeper draftKeeper;
    private final FileWatch watch;
    private OnDisk onDisk;
    private Runnable onSynced = () -> {};
    private boolean writing;

    /**
     * What the file held when it was last read or written.
     *
     * @param text with line feeds, as the editor has it
     * @param lineEnd what the file has in their place
     */
    public record OnDisk(Path file, String text, String digest, String lineEnd) {
        public static OnDisk read(Path file) throws IOException {
            String digest = FileWatch.digestOf(file);
            String text = TopologyFile.text(file);
            return new OnDisk(
                    file.toRealPath(), text.replaceAll("\r\n?", "\n"), digest, text.contains("\r\n") ? "\r\n" : "\n");
        }

        /** The file that a draft was made from. Reads the disk. If the file has changed since, its text is unknown. */
        public static OnDisk behind(Draft draft) {
            String digest = draft.digest().orElse(FileWatch.GONE);
            try {
                OnDisk now = read(draft.file());
                return new OnDisk(draft.file(), now.digest().equals(digest) ? now.text() : "", digest, now.lineEnd());
            } catch (IOException goneOrUnreadable) {
                return new OnDisk(draft.file(), "", digest, "\n");
            }
        }
    }

    public TextFile(OnDisk start, String text, Background background, Dialogs dialogs, Drafts.Slot slot) {
        this.file = start.file();
        this.onDisk = start;
        this.background = background;
        this.dialogs = dialogs;
        draftKeeper = new DraftKeeper(slot, () -> {
            Draft draft = new Draft(file, Optional.of(onDisk.digest()), area.getText());
            return isUnsaved() ? Optional.of(() -> draft) : Optional.empty();
        });
        watch = new FileWatch(background, () -> Optional.of(file), this::onDigest);
        area.setAccessibleText(file.getFileName() + " as text");
        area.setParagraphGraphicFactory(LineNumberFactory.get(area));
        area.replaceText(text);
        area.getUndoManager().forgetHistory();
        area.textProperty().subscribe((before, now) -> updateTitleAndDraft());
        updateTitleAndDraft();
    }

    public Path file() {
        return file;
    }

    public CodeArea area() {
        return area;
    }

    public DraftKeeper draftKeeper() {
        return draftKeeper;
    }

    /** The banners about drafts and conflicts, to go above the text. */
    public Node banners() {
        return new VBox(draftKeeper.banner(), conflict);
    }

    public ObservableValue<String> title() {
        return title;
    }

    /** Called each time that the text has been saved or reloaded. */
    public void setOnSynced(Runnable listener) {
        onSynced = listener;
    }

    public boolean isUnsaved() {
        return !area.getText().equals(onDisk.text());
    }

    /** Marks these lines, counted from 1, and no others. A line beyond the end stands for the last. */
    public void markFaulty(List<Integer> lines) {
        int count = area.getParagraphs().size();
        Set<Integer> marked = lines.stream().map(line -> Math.min(line, count)).collect(toSet());
        for (int i = 0; i < count; i++) {
            boolean faulty = marked.contains(i + 1);
            if (faulty == area.getParagraph(i).getParagraphStyle().isEmpty()) {
                area.setParagraphStyle(i, faulty ? List.of("faulty") : List.of());
            }
        }
    }

    /** Runs {@code then} only if all went well. */
    public void save(Runnable then) {
        save(false, then);
    }

    public void confirmClose(Runnable then) {
        Runnable close = draftKeeper.discardingOnClose(then);
        if (isUnsaved()) {
            DocumentSaver.askToSave(dialogs, String.valueOf(file.getFileName()), () -> save(close), close);
        } else {
            close.run();
        }
    }

    public void closed() {
        watch.stop();
        draftKeeper.closed();
        area.dispose();
    }

    private void updateTitleAndDraft() {
        title.set(file.getFileName() + (isUnsaved() ? " •" : ""));
        draftKeeper.update();
    }

    private void save(boolean overwrite, Runnable then) {
        if (writing) {
            return;
        }
        writing = true;
        String text = area.getText();
        String lineEnd = onDisk.lineEnd();
        Set<String> harmless = Set.copyOf(List.of(onDisk.digest(), FileWatch.GONE));
        background.<Optional<OnDisk>>run(
                () -> {
                    if (!overwrite && !harmless.contains(FileWatch.digestOf(file))) {
                        return Optional.empty();
                    }
                    AtomicFile.write(file, text.replace("\n", lineEnd));
                    return Optional.of(new OnDisk(file, text, FileWatch.digestOf(file), lineEnd));
                },
                written -> {
                    writing = false;
                    if (written.isPresent()) {
                        conflict.hide();
                        onDisk = written.get();
                        updateTitleAndDraft();
                        onSynced.run();
                        then.run();
                    } else {
                        dialogs.ask(
                                file.getFileName() + " has changed on disk",
                                "Overwriting it replaces what is in " + file + " now.",
                                new Dialogs.Answer("Overwrite", () -> save(true, then)));
                    }
                },
                failure -> {
                    writing = false;
                    dialogs.fail("Cannot save " + file.getFileName(), failure);
                });
    }

    private void onDigest(String digest) {
        if (writing || digest.equals(onDisk.digest()) || digest.equals(FileWatch.GONE)) {
            conflict.hide();
        } else if (!isUnsaved()) {
            reload(false);
        } else if (!conflict.isVisible()) {
            conflict.warn(
                    "The file has changed on disk, and you have unsaved changes.",
                    new Action("Reload", () -> reload(true)));
        }
    }

    private void reload(boolean asked) {
        background.run(
                () -> OnDisk.read(file),
                now -> {
                    if (asked || !isUnsaved()) {
                        int caret = area.getCaretPosition();
                        onDisk = now;
                        area.replaceText(now.text());
                        area.moveTo(Math.min(caret, area.getLength()));
                        updateTitleAndDraft();
                        onSynced.run();
                    }
                },
                conflict::warn);
    }
}
