package dev.isobar.compiler.verify;

import dev.isobar.api.Source;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.components.file.FileSet;
import dev.isobar.components.file.FileSource;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.SchemaFile;
import dev.isobar.model.declaration.Values;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that input files can be read as declared, and that output files can be written. */
record FileChecks(CheckedTopology checked, WorkerLocation workers) {
    private static final int RECORDS_TRIED = 20;

    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        for (CheckedComponent card : checked.components().values()) {
            card.files(Kind.INPUT_FILE).forEach((property, file) -> {
                boolean isHere = workers == WorkerLocation.HERE
                        || file.normalize()
                                .startsWith(checked.bindings().project().normalize());
                if (isHere && !checked.isFaulty(card, property)) {
                    Optional<RecordFile> records = card.type()
                            .recordFile(card.values())
                            .filter(read -> read.path().equals(property));
                    Optional<String> fault =
                            records.isPresent() ? unreadable(records.get(), card.values()) : unreadable(file);
                    fault.ifPresent(reason -> problems.add(Problem.error(card.at(property), reason)));
                    if (fault.isEmpty() && records.isPresent()) {
                        problems.addAll(inFolder(card, records.get()));
                        problems.addAll(inContent(card, records.get()));
                    } else if (fault.isEmpty() && property.equals(SchemaFile.PATH)) {
                        SchemaFile.of(card.values())
                                .flatMap(schema -> SchemaChecks.problem(card, schema))
                                .ifPresent(problems::add);
                    }
                }
            });
            card.files(Kind.OUTPUT_FILE).forEach((property, file) -> {
                if (workers == WorkerLocation.HERE && !checked.isFaulty(card, property)) {
                    unwritable(file).ifPresent(fault -> problems.add(Problem.error(card.at(property), fault)));
                }
            });
        }
        return problems;
    }

    /** The files that the card would read now. */
    static List<Path> filesOf(RecordFile records, Values values) throws IOException {
        Path path = Path.of(values.text(records.path()));
        FileSet files = FileSet.of(path).orElse(null);
        return files == null
                ? List.of(path)
                : files.names().stream()
                        .map(name -> Path.of(files.file(name).location()))
                        .toList();
    }

    static Optional<String> unreadable(RecordFile records, Values values) {
        Path path = Path.of(values.text(records.path()));
        if (records.watched() && FileSet.of(path).isEmpty()) {
            return Optional.of(
                    Files.exists(path)
                            ? "Only a folder or a wildcard can be watched. Follow a growing file with a log file tail"
                            : "There is no folder " + path);
        }
        try {
            List<Path> files = filesOf(records, values);
            return files.isEmpty() && !records.watched()
                    ? Optional.of("There is no file to read in " + path)
                    : files.stream().flatMap(file -> unreadable(file).stream()).findFirst();
        } catch (IOException e) {
            return Optional.of(
                    e instanceof AccessDeniedException
                            ? "You may not read " + e.getMessage()
                            : String.valueOf(e.getMessage()));
        }
    }

    private static Optional<String> unreadable(Path file) {
        if (!Files.exists(file)) {
            return Optional.of("There is no file " + file);
        }
        if (!Files.isRegularFile(file)) {
            return Optional.of(
                    file + " is a folder, a pipe or a device, and a source needs a file that it can read again");
        }
        return Files.isReadable(file) ? Optional.empty() : Optional.of("You may not read " + file);
    }

    private static Optional<String> unwritable(Path file) {
        if (Files.isDirectory(file)) {
            return Optional.of(file + " is a folder. Name a file in it");
        }
        Path existing = Stream.iterate(file, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(file);
        if (!existing.equals(file) && !Files.isDirectory(existing)) {
            return Optional.of(file + " cannot be made, since " + existing + " is not a folder");
        }
        return Files.isWritable(existing) ? Optional.empty() : Optional.of("You may not write to " + existing);
    }

    private List<Problem> inFolder(CheckedComponent card, RecordFile records) {
        FileSet files = FileSet.of(Path.of(card.values().text(records.path()))).orElse(null);
        List<Problem> problems = new ArrayList<>();
        if (files == null) {
            return problems;
        }
        for (CheckedComponent writer : checked.components().values()) {
            writer.files(Kind.OUTPUT_FILE).forEach((property, output) -> {
                if (files.includes(output)) {
                    problems.add(Problem.error(
                            writer.at(property),
                            card.id() + " would read " + output + " as its input. Choose another folder"));
                }
            });
        }
        if (card.isSource() && card.component().executors() > 1) {
            problems.add(
                    Problem.warning(
                            card.at(records.path()),
                            "One executor reads all the files, in order. The others stay idle, and their share of a set rate is unused"));
        }
        return problems;
    }

    private List<Problem> inContent(CheckedComponent card, RecordFile file) {
        // A card checks its tables only once it has an input.
        if (card.input().isEmpty()
                || card.type().properties().stream().anyMatch(property -> checked.isFaulty(card, property))) {
            return List.of();
        }
        try {
            FileSource.Trial trial = FileSources.withFields(file, card.values()).tryFirst(RECORDS_TRIED);
            List<Source.Item> first = trial.first();
            if (!trial.doubts().isEmpty()) {
                return trial.doubts().entrySet().stream()
                        .map(doubt -> Problem.warning(
                                card.at(
                                        file.fields(),
                                        card.values()
                                                .schema(file.fields())
                                                .names()
                                                .indexOf(doubt.getKey())),
                                "Values of " + doubt.getKey() + " will be rejected. " + doubt.getValue()))
                        .toList();
            }
            if (first.isEmpty()) {
                return trial.ended() && !file.watched()
                        ? List.of(Problem.warning(card.at(file.path()), "The file has no records"))
                        : List.of();
            }
            return first.stream().noneMatch(Source.Good.class::isInstance) && first.get(0) instanceof Source.Bad bad
                    ? List.of(Problem.warning(
                            card.at(file.fields()),
                            "None of the first records can be read. " + bad.origin() + ": " + bad.reason()))
                    : List.of();
        } catch (IOException e) {
            // A watched folder's bad file is rejected, and the others are read.
            String reason = String.valueOf(e.getMessage());
            return List.of(
                    file.watched()
                            ? Problem.warning(card.at(file.fields()), reason)
                            : Problem.error(card.at(file.fields()), reason));
        }
    }
}
