package dev.isobar.compiler.verify;

import dev.isobar.api.Source;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.SchemaFile;
import java.io.IOException;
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
                    unreadable(file)
                            .map(fault -> Problem.error(card.at(property), fault))
                            .or(() -> SchemaFile.of(card.values())
                                    .filter(schema -> property.equals(SchemaFile.PATH))
                                    .flatMap(schema -> SchemaChecks.problem(card, schema)))
                            .or(() -> inContent(card))
                            .ifPresent(problems::add);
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

    static Optional<String> unreadable(Path file) {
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

    private Optional<Problem> inContent(CheckedComponent card) {
        RecordFile file = card.type().recordFile(card.values()).orElse(null);
        if (file == null || card.type().properties().stream().anyMatch(property -> checked.isFaulty(card, property))) {
            return Optional.empty();
        }
        try (Source.Records records =
                FileSources.withFields(file, card.values()).readOnce()) {
            List<Source.Item> first = new ArrayList<>();
            for (int i = 0; i < RECORDS_TRIED; i++) {
                records.next().ifPresent(first::add);
            }
            if (first.isEmpty()) {
                return Optional.of(Problem.warning(card.at(file.path()), "The file has no records"));
            }
            return first.stream().noneMatch(Source.Good.class::isInstance) && first.get(0) instanceof Source.Bad bad
                    ? Optional.of(Problem.warning(
                            card.at(file.fields()),
                            "None of the first records can be read. " + bad.origin() + ": " + bad.reason()))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.of(Problem.error(card.at(file.fields()), String.valueOf(e.getMessage())));
        }
    }
}
