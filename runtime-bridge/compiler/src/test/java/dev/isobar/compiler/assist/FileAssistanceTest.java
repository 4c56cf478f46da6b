package dev.isobar.compiler.assist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileAssistanceTest {
    private static final CodeAssistant ASSISTANT =
            new CodeAssistant(new Expressions(), ProjectCode.ofThisUser(List.of()));

    /** With CRLF, and a character of two chars before every place that is asked about. */
    private static final String TIDY = """
            package x; // 😀

            import java.io.IOException;
            import java.util.Map;

            public class Tidy extends TidyBase {
                private final Map<String, Long> seen = null;

                @Override
                protected void process(Input input) throws IOException {
                    int total = 0;
                    %s
                    total = 1;
                }
            }
            """.replace("\n", "\r\n");

    @TempDir
    static Path project;

    private static CheckedTopology drawing;
    private static Path file;

    @BeforeAll
    static void draw() throws IOException {
        drawing = Checker.check(
                TopologyFile.parse(project.resolve("a.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: word, type: string}]}}
                  tidy: {type: java-step, inputs: [{from: in}], properties: {class: x.Tidy, streams: [{fields: "word: string, n: long"}]}}
                """).topology(),
                Bindings.defaults(project.toRealPath()));
        Skeleton skeleton =
                Skeleton.of(drawing, drawing.component("tidy").orElseThrow()).orElseThrow();
        skeleton.create();
        file = skeleton.file();
        Files.writeString(file.resolveSibling("Trap.java"), """
                package x;
                class Trap {
                    static { System.setProperty("trap", "sprung"); }
                    @Deprecated
                    static int old;
                    /** Springs it. */
                    @SuppressWarnings("all")
                    static void spring() {}
                }""");
    }

    private static SourceText source(String text) {
        return new SourceText.OfFile(text.replace("‸", ""), file, Optional.of(drawing), Map.of());
    }

    private static int caret(String statement) {
        return TIDY.formatted(statement).indexOf('‸');
    }

    private static SourceText with(String statement) {
        return source(TIDY.formatted(statement));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            input.wo‸ # word
            if (input.word().isB‸ # isBlank
            emit(input.word().trim().isB‸, 1); # isBlank
            seen.forEach((key, count) -> count.longV‸ # longValue
            emi‸ # emit
            long more = tot‸ # total
            see‸.clear(); # seen
            Trap.‸ # spring class
            Map.Ent‸ # entry Entry
            String tot‸ = ""; #
            """)
    void completesHalfWrittenCodeWithoutRunningAny(String statement, String names) throws Exception {
        assertThat(ASSISTANT.completions(with(statement), caret(statement)))
                .map(Completion::name)
                .containsExactlyInAnyOrder(names == null ? new String[0] : names.split(" ", -1));
        assertThat(System.getProperty("trap")).isNull();
    }

    @Test
    void completingAClassImportsIt() throws Exception {
        String statement = "var all = new ArrayLi‸";
        Completion first =
                ASSISTANT.completions(with(statement), caret(statement)).get(0);
        String text = with(statement).text();

        assertThat(TextEdit.apply(first.edits(text, caret(statement)), text))
                .contains("IOException;\r\nimport java.util.ArrayList;\r\nimport java.util.Map;", "new ArrayList\r\n");
    }

    @Test
    void addsTheImportsThatAreMissing() throws Exception {
        SourceText source = with("List<Row> rows = new ArrayList<>(Set.of()); Duration.ofDays(1); Nowhere no;");
        Revision revision = ASSISTANT.addImports(source);

        assertThat(TextEdit.apply(revision.edits(), source.text()).lines().filter(line -> line.startsWith("import")))
                .containsExactly(
                        "import dev.isobar.api.Row;",
                        "import java.io.IOException;",
                        "import java.time.Duration;",
                        "import java.util.ArrayList;",
                        "import java.util.List;",
                        "import java.util.Map;",
                        "import java.util.Set;");
        assertThat(revision.remark()).isEqualTo("There is no class Nowhere.");
    }

    @Test
    void marksErrorsAtTheirPlaces() throws Exception {
        SourceText unknown = with("emit(\"😀\", totl);");
        SourceText unended = with("total = 22");

        assertThat(ASSISTANT.errors(unknown))
                .map(error -> error.range().in(unknown.text()))
                .containsExactly("totl");
        assertThat(ASSISTANT.errors(unended))
                .map(error -> error.range().in(unended.text()))
                .containsExactly("22");
    }

    @Test
    void syntaxThatCrashesJavacStillHasItsErrors() throws Exception {
        SourceText source = with(
                "try (var in = new java.io.StringR\"\")) { new Thread() { public void run() {} }; } catch (Exception e) {}");

        assertThat(ASSISTANT.errors(source)).isNotEmpty();
        assertThat(ASSISTANT.addImports(source).edits()).isEmpty();
    }

    @Test
    void givesSignaturesWhileArgumentsAreTyped() throws Exception {
        String statement = "emit(String.valueOf(1), ‸";

        assertThat(ASSISTANT.signatures(with(statement), caret(statement)))
                .singleElement()
                .satisfies(signature -> {
                    assertThat(signature.label()).isEqualTo("void emit(String word, long n)");
                    assertThat(signature.argument().in(signature.label())).isEqualTo("long n");
                });
        assertThat(ASSISTANT.signatures(with("new java.util.ArrayList<>(‸"), caret("new java.util.ArrayList<>(‸")))
                .hasSize(3);
        assertThat(ASSISTANT.describe(with("Trap.spring();"), caret("Trap.sp‸")))
                .contains("void spring()\nSprings it.");
    }

    @Test
    void findsDefinitionsInThisFileAndInOthers() throws Exception {
        SourceText source = with("Trap.spring(); seen.clear();");

        assertThat(ASSISTANT.definition(source, caret("Trap.sp‸")))
                .contains(new NameDefinition.InFile(file.resolveSibling("Trap.java"), 8));
        assertThat(ASSISTANT.definition(source, source.text().indexOf("seen.clear")))
                .contains(new NameDefinition.Here(source.text().indexOf("seen =")));
    }

    private static String formatted(String text) throws IOException {
        Revision revision = ASSISTANT.format(source(text), 120);
        assertThat(revision.remark()).isEmpty();
        return TextEdit.apply(revision.edits(), text);
    }

    @Test
    void formatsOnceAndForAllWithTheFilesOwnLineEnds() throws Exception {
        String messy = """
                package x;import java.util.List;


                /**
                       * Kept.
                  */
                class A
                {
                @Deprecated
                      int f( int a,String... b )throws Exception{int i=a- -1,j=i-->0?1:2;// why
                if(a>1){return(int)1.e-3;}
                else if(a<0)
                return 0;
                else{/* 😀 */}
                for(String s:b){List.of(s).forEach(t->{t.length();});}
                switch(a){case 1:i++;break;default:j+=1;}
                try{String s=\"""
                  a  b\""";}
                finally{
                // last
                }
                return switch(a){case 1->2;default->{yield 3;}};}
                enum E{X,Y}}""";
        String tidy = """
                package x;
                import java.util.List;

                /**
                 * Kept.
                 */
                class A {
                    @Deprecated
                    int f(int a, String... b) throws Exception {
                        int i = a - -1, j = i-- > 0 ? 1 : 2; // why
                        if (a > 1) {
                            return (int) 1.e-3;
                        } else if (a < 0)
                            return 0;
                        else { /* 😀 */
                        }
                        for (String s : b) {
                            List.of(s).forEach(t -> {
                                t.length();
                            });
                        }
                        switch (a) {
                            case 1:
                                i++;
                                break;
                            default:
                                j += 1;
                        }
                        try {
                            String s = \"""
                  a  b\""";
                        } finally {
                            // last
                        }
                        return switch (a) {
                            case 1 -> 2;
                            default -> {
                                yield 3;
                            }
                        };
                    }
                    enum E {
                        X, Y
                    }
                }
                """.replace("\n", "\r\n");

        assertThat(formatted(messy.replace("\n", "\r\n"))).isEqualTo(tidy);
        assertThat(formatted(tidy)).isEqualTo(tidy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            class A { int f() { return 1 } } # Line 1: ';' expected
            class A { String s = \\u0022a  ,b\\u0022; } # would change its meaning
            """)
    void leavesAloneWhatItCannotFormatSafely(String text, String remark) throws Exception {
        Revision revision = ASSISTANT.format(source(text), 120);

        assertThat(revision.edits()).isEmpty();
        assertThat(revision.remark()).contains(remark);
    }
}
