package dev.isobar.app.design.code;

import dev.isobar.app.kit.background.Background;
import dev.isobar.compiler.assist.CodeAssistant;
import dev.isobar.compiler.assist.NameDefinition;
import dev.isobar.compiler.assist.Revision;
import dev.isobar.compiler.assist.SourceText;
import dev.isobar.compiler.javac.CodeError;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.fxmisc.richtext.CodeArea;

/** Makes a text area an editor of code. A file's page and an expression's entry both have one. */
public final class CodeEditor {
    private static final int FILE_COLUMNS = 120;
    private static final int FEWEST_COLUMNS = 30;
    private static final double COLUMN_WIDTH = 7.2;

    private final CodeArea area;
    private final SyntaxHighlighter syntax;
    private final CodeAssistant assistant;
    private final Consumer<NameDefinition> goTo;
    private final Questions commands;
    private final ErrorMarks marks;
    private final CodeHints hints;
    private final CompletionList completions;
    private final LineEditing lines;
    private final FindBar find;

    /**
     * @param source gives the area's text with what surrounds it now
     * @param goTo goes to a definition in another file, or to a field's
     */
    CodeEditor(
            CodeArea area,
            SyntaxHighlighter syntax,
            CodeAssistant assistant,
            Supplier<SourceText> source,
            Consumer<NameDefinition> goTo,
            Background background) {
        this.area = area;
        this.syntax = syntax;
        this.assistant = assistant;
        this.goTo = goTo;
        Supplier<Questions> questions = () -> new Questions(source, area::getText, background);
        commands = questions.get();
        marks = new ErrorMarks(area, syntax, assistant, questions.get());
        hints = new CodeHints(area, assistant, marks, questions.get());
        completions = new CompletionList(area, assistant, questions.get(), hints);
        lines = new LineEditing(area, syntax);
        find = new FindBar(area);
        area.getProperties().put(CodeEditor.class, this);
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        area.addEventFilter(KeyEvent.KEY_TYPED, this::type);
        area.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> dismiss());
        area.addEventFilter(ScrollEvent.SCROLL, scroll -> dismiss());
        area.addEventHandler(MouseEvent.MOUSE_CLICKED, click -> {
            if (click.isShortcutDown()) {
                run(EditorCommand.GO_TO_DEFINITION);
            }
        });
        area.focusedProperty().subscribe((before, now) -> dismiss());
        area.sceneProperty().subscribe((before, now) -> dismiss());
    }

    public static CodeEditor ofExpression(
            CodeArea area,
            CodeAssistant assistant,
            Supplier<SourceText> source,
            Consumer<NameDefinition> goTo,
            Background background) {
        return new CodeEditor(area, SyntaxHighlighter.JAVA, assistant, source, goTo, background);
    }

    /** The editor whose text this node shows. */
    public static Optional<CodeEditor> of(Node node) {
        return Optional.of(node).filter(CodeArea.class::isInstance).map(area ->
                (CodeEditor) area.getProperties().get(CodeEditor.class));
    }

    /** Hidden until it is asked for. It goes above the text. */
    public Node findBar() {
        return find;
    }

    public ObservableValue<List<CodeError>> errors() {
        return marks.errors();
    }

    /** Looks for errors again, since what surrounds the text has changed. */
    public void check() {
        marks.check();
    }

    public boolean can(EditorCommand command) {
        return (syntax == SyntaxHighlighter.JAVA || !command.needsJava())
                && (area.isEditable() || !command.edits())
                && (command != EditorCommand.COMMENT || lines.canComment());
    }

    public void run(EditorCommand command) {
        if (!can(command)) {
            return;
        }
        area.requestFocus();
        dismiss();
        int caret = area.getCaretPosition();
        switch (command) {
            case COMPLETE -> completions.ask(true);
            case SHOW_SIGNATURE -> hints.showSignature();
            case GO_TO_DEFINITION ->
                commands.ask(source -> assistant.definition(source, caret), this::goTo, hints::say);
            case NEXT_ERROR -> nextError();
            case FIND -> find.open(false);
            case REPLACE -> find.open(true);
            case COMMENT -> lines.comment();
            case ADD_IMPORTS -> commands.ask(assistant::addImports, this::revise, hints::say);
            case FORMAT -> {
                double room = area.getWidth()
                        - area.getInsets().getLeft()
                        - area.getInsets().getRight();
                int columns =
                        area.isWrapText() ? Math.max(FEWEST_COLUMNS, (int) (room / COLUMN_WIDTH) - 1) : FILE_COLUMNS;
                commands.ask(source -> assistant.format(source, columns), this::revise, hints::say);
            }
        }
    }

    void closed() {
        dismiss();
        marks.stop();
    }

    private void dismiss() {
        commands.cancel();
        completions.hide();
        hints.hide();
    }

    private void press(KeyEvent key) {
        Optional<EditorCommand> command = EditorCommand.of(key);
        if (command.isPresent()) {
            key.consume();
            run(command.get());
            return;
        }
        completions.press(key);
        if (!key.isConsumed()) {
            hints.press(key);
        }
        if (!key.isConsumed() && area.isEditable()) {
            lines.press(key);
        }
    }

    private void type(KeyEvent key) {
        // Windows reports AltGr as Ctrl and Alt.
        if (key.isMetaDown() || (key.isControlDown() && !key.isAltDown())) {
            key.consume();
        } else if (area.isEditable()) {
            lines.type(key.getCharacter());
            if (syntax == SyntaxHighlighter.JAVA) {
                completions.type(key.getCharacter());
                hints.type(key.getCharacter());
            }
        }
    }

    private void goTo(Optional<NameDefinition> found) {
        NameDefinition definition = found.orElse(null);
        if (definition == null) {
            hints.say("There is no known name at the cursor.");
        } else if (definition instanceof NameDefinition.Here here) {
            area.moveTo(here.offset());
            area.requestFollowCaret();
        } else if (definition instanceof NameDefinition.Outside outside) {
            hints.say("It is defined outside the project, in " + outside.owner() + ".");
        } else {
            goTo.accept(definition);
        }
    }

    private void nextError() {
        List<CodeError> errors = marks.errors().getValue();
        errors.stream()
                .filter(error -> error.range().start() > area.getCaretPosition())
                .findFirst()
                .or(() -> errors.stream().findFirst())
                .ifPresentOrElse(
                        error -> {
                            area.moveTo(error.range().start());
                            area.requestFollowCaret();
                            hints.say(error.message());
                        },
                        () -> hints.say("There are no errors."));
    }

    private void revise(Revision revision) {
        UndoStep.apply(area, revision.edits());
        if (!revision.remark().isEmpty()) {
            hints.say(revision.remark());
        }
    }
}
