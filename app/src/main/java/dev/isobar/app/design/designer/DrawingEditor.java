package dev.isobar.app.design.designer;

import static dev.isobar.app.kit.control.Nodes.placeholder;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.code.StreamDiscovery;
import dev.isobar.app.design.document.BackgroundVerifier;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.inspector.Inspector;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Page;
import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.layout.AutoLayout;
import dev.isobar.model.own.Recipe;
import dev.isobar.workflows.build.DrawingBuilder;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;

/** Edits one drawing: its canvas, its inspector, and the ways from a card to its code. It knows nothing of running it. */
public final class DrawingEditor {
    private final Page page;
    private final Document document;
    private final Designer designer;
    private final GroupActions groups;
    private final Inspector inspector;
    private final BackgroundVerifier verifier;
    private final StreamDiscovery streams;
    private final CodePages codePages;
    private final Dialogs dialogs;
    private Runnable revealInspector = () -> {};

    /** {@code page} shows this editor, and owns the code pages that are opened from it. */
    public DrawingEditor(
            Page page,
            Document document,
            Inspector inspector,
            DrawingBuilder builder,
            CodePages codePages,
            Dialogs dialogs,
            Background background) {
        this.page = page;
        this.document = document;
        this.inspector = inspector;
        this.codePages = codePages;
        this.dialogs = dialogs;
        designer = new Designer(document);
        groups = new GroupActions(document, designer.canvas().groups(), dialogs);
        inspector.setGroupActions(groups::actionsOn);
        verifier = new BackgroundVerifier(document, builder, background);
        streams = new StreamDiscovery(document, builder.finder(), background);
        designer.canvas().setOnEdit(this::editSelection);
        inspector.setOnOpenCode(this::openCode);
        inspector.setOnGoTo(this::goTo);
        inspector.setOnLeave(this::focusCanvas);
    }

    public Document document() {
        return document;
    }

    public Designer designer() {
        return designer;
    }

    public Node inspector() {
        return inspector;
    }

    /** Called before the cursor goes into the inspector, which may be behind another tab. */
    public void setOnEdit(Runnable revealInspector) {
        this.revealInspector = revealInspector;
    }

    public GroupActions groups() {
        return groups;
    }

    public ClipboardEdits clipboard() {
        return new ClipboardEdits(document, designer, dialogs);
    }

    public KeyboardPickers pickers() {
        return new KeyboardPickers(document, designer);
    }

    public CodePages.Drawing asDrawing() {
        return new CodePages.Drawing(page, document, this::recheck);
    }

    /** A hint to lay over the canvas, visible while the drawing is empty. */
    public Node emptyNote() {
        Node note = placeholder(
                "fth-mouse-pointer",
                "Start with a spout",
                "Drag File source here from the components on the left, or just type its name.\nThen add bolts, and drag from a card's right port to the next card.");
        note.setMouseTransparent(true);
        note.visibleProperty()
                .bind(document.checked()
                        .map(checked -> checked.components().isEmpty()
                                && checked.topology().notes().isEmpty()));
        return note;
    }

    public void focusCanvas() {
        designer.canvas().requestFocus();
    }

    /** Puts the cursor into the inspector. */
    public void editSelection() {
        edit(Optional.empty());
    }

    public void removeConnection() {
        inspector.removeConnection(dialogs);
    }

    public void editConnection() {
        inspector.editConnection(dialogs);
    }

    public void addNote() {
        designer.addNote();
        editSelection();
    }

    /** Opens the code of a card that has some in the project, and otherwise puts the cursor into the inspector. */
    public void openCode(String card) {
        Optional<ComponentType> type = document.topology().component(card).map(Component::type);
        if (type.isPresent() && type.get().origin().isOwnCode()) {
            codePages.openCard(asDrawing(), card, this::editSelection);
        } else {
            editSelection();
        }
    }

    /**
     * Reads the streams of a new card's class, and makes them its ports. A failure is ignored: the inspector can retry.
     */
    public void discoverStreams(String card) {
        document.topology()
                .component(card)
                .filter(found -> found.type().listedStreams().stream()
                        .anyMatch(found.type().properties()::contains))
                .filter(found -> !found.value(Recipe.CLASS).isEmpty())
                .ifPresent(found -> streams.read(card, failure -> {}));
    }

    /**
     * Goes to a problem: selects its card or wire and focuses the editor that fixes it, or opens its file at its line.
     */
    public void goTo(Place place) {
        if (place instanceof Place.InFile at) {
            codePages.open(Optional.of(asDrawing()), at.file(), at.line());
            return;
        }
        Selection owner = place.owner().map(Selection::of).orElse(Selection.NONE);
        document.selection().set(place instanceof Place.AtWire at ? Selection.of(at.wire()) : owner);
        place.owner().ifPresent(designer.canvas()::reveal);
        edit(Optional.of(place));
    }

    public void layOut() {
        AutoLayout layout = designer.canvas().autoLayout();
        Topology unplaced = document.topology().withPositions(Map.of());
        dialogs.attempt(
                "Cannot lay out the drawing",
                () -> Edits.layOutUnplaced(layout).apply(unplaced).positions(),
                positions -> {
                    document.apply(Edits.move(positions).named("Lay out"));
                    designer.canvas().fit();
                });
    }

    /** Checks the drawing against its files again. */
    public void recheck() {
        verifier.request();
    }

    private void edit(Optional<Place> place) {
        revealInspector.run();
        inspector.focus(place);
    }
}
