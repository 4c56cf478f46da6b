package dev.isobar.app.design.code;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.page.Page;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.workflows.build.DrawingBuilder;
import java.util.OptionalInt;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;

/** The Java that Run would compile, read-only, brought up to date whenever it comes to the front. */
public final class GeneratedJavaPage implements Page {
    private final Page drawing;
    private final Document document;
    private final DrawingBuilder builder;
    private final Background background;
    private final StringProperty title = new SimpleStringProperty("Generated Java");
    private final CodeArea area = Nodes.styled(new CodeArea(), "java");
    private final Node source = new VirtualizedScrollPane<>(area);
    private final StackPane content =
            new StackPane(Nodes.placeholder("fth-code", "Generating Java", "It takes a moment."));
    private Background.Job job = Background.Job.NONE;
    private OptionalInt wanted = OptionalInt.empty();

    public GeneratedJavaPage(Page drawing, Document document, DrawingBuilder builder, Background background) {
        this.drawing = drawing;
        this.document = document;
        this.builder = builder;
        this.background = background;
        area.setEditable(false);
        area.setAccessibleText("Generated Java");
        area.setParagraphGraphicFactory(LineNumberFactory.get(area));
    }

    /** Selects a line, counted from 1, once the source is there. */
    public void goTo(int line) {
        wanted = OptionalInt.of(line);
        setShown(true);
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }

    @Override
    public String icon() {
        return "fth-code";
    }

    @Override
    public Node content() {
        return content;
    }

    @Override
    public Page owner() {
        return drawing;
    }

    @Override
    public void setShown(boolean shown) {
        job.cancel();
        if (shown) {
            document.commitTyping();
            Topology topology = document.topology();
            Bindings bindings = document.bindings();
            job = background.run(
                    () -> builder.generate(
                            builder.approve(topology, bindings, WorkerLocation.HERE), WorkerLocation.HERE),
                    this::show,
                    failure -> content.getChildren()
                            .setAll(Nodes.placeholder(
                                    "fth-code",
                                    failure,
                                    "The Java appears once the errors under Problems are mended.")));
        }
    }

    @Override
    public void closed() {
        area.dispose();
    }

    private void show(GeneratedSource generated) {
        title.set(generated.fileName());
        if (!generated.text().equals(area.getText())) {
            area.replaceText(generated.text());
            area.setStyleSpans(0, SyntaxHighlighter.JAVA.spans(area.getText()));
            area.moveTo(0);
            int imports = (int) generated
                    .text()
                    .lines()
                    .takeWhile(line -> line.isBlank() || line.startsWith("package ") || line.startsWith("import "))
                    .count();
            area.showParagraphAtTop(Math.max(0, imports - 1));
        }
        content.getChildren().setAll(source);
        wanted.ifPresent(line -> {
            int row = Math.max(0, Math.min(line, area.getParagraphs().size()) - 1);
            area.selectRange(row, 0, row, area.getParagraphLength(row));
            area.showParagraphAtTop(Math.max(0, row - 3));
        });
        wanted = OptionalInt.empty();
    }
}
