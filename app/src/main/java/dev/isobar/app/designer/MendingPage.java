package dev.isobar.app.designer;

import static dev.isobar.app.look.Parts.growing;
import static dev.isobar.app.look.Parts.styled;

import dev.isobar.app.action.Action;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.dialog.Banner;
import dev.isobar.app.document.FileWatch;
import dev.isobar.app.memory.Backup;
import dev.isobar.app.memory.Draft;
import dev.isobar.app.memory.Drafts;
import dev.isobar.app.page.Page;
import dev.isobar.model.file.AtomicFile;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;

/** A topology file that cannot be read, as text with the faulty line marked. */
final class MendingPage implements Page {
    private final Path file;
    private final Services services;
    private final Consumer<MendingPage> mended;
    private final CodeArea area = styled(new CodeArea(), "java", "mending");
    private final Banner fault = new Banner();
    private final Banner conflict = new Banner();
    private final StringProperty title = new SimpleStringProperty();
    private final PauseTransition pause = new PauseTransition(Duration.millis(300));
    private final Backup backup;
    private final FileWatch watch;
    private final Node content;
    private OnDisk onDisk;
    private boolean writing;

    /** What the file held when it was last read or written. */
    record OnDisk(Path file, String text, String digest) {
        static OnDisk read(Path file) throws IOException {
            String digest = FileWatch.digestOf(file);
            return new OnDisk(file.toRealPath(), TopologyFile.text(file).replace("\r\n", "\n"), digest);
        }
    }

    /** {@code mended} is called once the file on disk is a topology again. */
    MendingPage(OnDisk start, String text, Services services, Drafts.Slot slot, Consumer<MendingPage> mended) {
        this.file = start.file();
        this.onDisk = start;
        this.services = services;
        this.mended = mended;
        backup = new Backup(slot, () -> {
            Draft draft = new Draft(file, Optional.of(onDisk.digest()), area.getText());
            return isUnsaved() ? Optional.of(() -> draft) : Optional.empty();
        });
        watch = new FileWatch(services.background(), () -> Optional.of(file), this::see);
        content = new VBox(backup.banner(), conflict, fault, growing(new VirtualizedScrollPane<>(area)));
        area.setAccessibleText(file.getFileName() + " as text");
        area.setParagraphGraphicFactory(LineNumberFactory.get(area));
        area.replaceText(text);
        area.getUndoManager().forgetHistory();
        pause.setOnFinished(event -> check(false));
        area.textProperty().subscribe(() -> {
            describe();
            pause.playFromStart();
        });
        describe();
        check(true);
    }

    Path file() {
        return file;
    }

    Backup backup() {
        return backup;
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }

    @Override
    public String icon() {
        return "fth-alert-triangle";
    }

    @Override
    public Node content() {
        return content;
    }

    @Override
    public Optional<Runnable> saver() {
        return Optional.of(() -> save(false, () -> check(true)));
    }

    @Override
    public void confirmClose(Runnable then) {
        Runnable close = backup.givingUp(then);
        if (isUnsaved()) {
            services.alerts()
                    .ask(
                            "Save the changes to " + file.getFileName() + "?",
                            "They are lost if you close it without saving.",
                            new Alerts.Answer("Save", () -> save(false, close)),
                            new Alerts.Answer("Don't Save", close));
        } else {
            close.run();
        }
    }

    @Override
    public void closed() {
        watch.stop();
        pause.stop();
        backup.closed();
        area.dispose();
    }

    private boolean isUnsaved() {
        return !area.getText().equals(onDisk.text());
    }

    private void describe() {
        title.set(file.getFileName() + (isUnsaved() ? " •" : ""));
        backup.update();
    }

    private void check(boolean goThere) {
        String text = area.getText();
        services.background()
                .run(
                        () -> faultIn(text),
                        found -> {
                            if (text.equals(area.getText())) {
                                found.ifPresentOrElse(present -> showFault(present, goThere), this::showSound);
                            }
                        },
                        fault::warn);
    }

    private Optional<FormatException> faultIn(String text) {
        try {
            TopologyFile.parse(file, text);
            return Optional.empty();
        } catch (FormatException e) {
            return Optional.of(e);
        }
    }

    private void showFault(FormatException found, boolean goThere) {
        unmark();
        int line = Math.min(found.line(), area.getParagraphs().size()) - 1;
        area.setParagraphStyle(line, List.of("faulty"));
        Runnable go = () -> {
            area.moveTo(Math.min(line, area.getParagraphs().size() - 1), 0);
            area.requestFollowCaret();
            area.requestFocus();
        };
        fault.warn("Line " + found.line() + ": " + found.reason(), new Action("Go to Line", go));
        if (goThere) {
            area.showParagraphAtTop(Math.max(0, line - 5));
            go.run();
        }
    }

    private void showSound() {
        unmark();
        if (isUnsaved()) {
            fault.tell("The file can be read now.", new Action("Save and Open the Drawing", saver().orElseThrow()));
        } else {
            mended.accept(this);
        }
    }

    private void unmark() {
        IntStream.range(0, area.getParagraphs().size())
                .filter(line -> !area.getParagraph(line).getParagraphStyle().isEmpty())
                .forEach(area::clearParagraphStyle);
    }

    private void save(boolean overwrite, Runnable then) {
        if (writing) {
            return;
        }
        writing = true;
        String text = area.getText();
        Set<String> harmless = Set.copyOf(List.of(onDisk.digest(), FileWatch.GONE));
        services.background()
                .<Optional<OnDisk>>run(
                        () -> {
                            if (!overwrite && !harmless.contains(FileWatch.digestOf(file))) {
                                return Optional.empty();
                            }
                            AtomicFile.write(file, text);
                            return Optional.of(new OnDisk(file, text, FileWatch.digestOf(file)));
                        },
                        written -> {
                            writing = false;
                            written.ifPresentOrElse(
                                    now -> {
                                        onDisk = now;
                                        conflict.hide();
                                        describe();
                                        then.run();
                                    },
                                    () -> services.alerts()
                                            .ask(
                                                    file.getFileName() + " has changed on disk",
                                                    "Overwriting it replaces what is in " + file + " now.",
                                                    new Alerts.Answer("Overwrite", () -> save(true, then))));
                        },
                        failure -> {
                            writing = false;
                            services.alerts().fail("Cannot save " + file.getFileName(), failure);
                        });
    }

    private void see(String digest) {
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
        services.background()
                .run(
                        () -> OnDisk.read(file),
                        now -> {
                            if (asked || !isUnsaved()) {
                                onDisk = now;
                                area.replaceText(now.text());
                                describe();
                                check(false);
                            }
                        },
                        conflict::warn);
    }
}
