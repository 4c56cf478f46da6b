package dev.isobar.app.design.code;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** What can be done in the editor that has the focus, by its key or from the menu. */
public enum EditorCommand {
    COMPLETE("Complete", "Ctrl+Space", "Shortcut+I"),
    SHOW_SIGNATURE("Show Signature", "Shortcut+Shift+Space"),
    GO_TO_DEFINITION("Go to Definition", "F12"),
    NEXT_ERROR("Next Error", "F8"),
    FIND("Find in Code…", "Shortcut+F"),
    REPLACE("Replace in Code…", "Shortcut+H", "Shortcut+Alt+F"),
    COMMENT("Comment or Uncomment Lines", "Shortcut+Slash"),
    ADD_IMPORTS("Add Imports", "Shortcut+Shift+O"),
    FORMAT("Format", "Shortcut+Shift+F");

    private final String label;
    private final String key;

    EditorCommand(String label, String key) {
        this(label, key, key);
    }

    /** For a key that macOS keeps for itself. */
    EditorCommand(String label, String key, String onMac) {
        this.label = label;
        this.key = System.getProperty("os.name").startsWith("Mac") ? onMac : key;
    }

    public String label() {
        return label;
    }

    /** In the spelling of {@link KeyCombination#valueOf}. */
    public String key() {
        return key;
    }

    static Optional<EditorCommand> of(KeyEvent pressed) {
        return Stream.of(values())
                .filter(command -> KeyCombination.valueOf(command.key).match(pressed))
                .findFirst();
    }

    boolean needsJava() {
        return this != NEXT_ERROR && this != FIND && this != REPLACE && this != COMMENT;
    }

    boolean edits() {
        return this == COMPLETE || this == REPLACE || this == COMMENT || this == ADD_IMPORTS || this == FORMAT;
    }
}
