package dev.isobar.benchmarks.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A topology of file sources and filters in columns, with 1.5 wires for each component, and no positions. */
record Mesh(int rows, int columns) {
    static final Mesh SMALL = new Mesh(10, 10);
    static final Mesh LARGE = new Mesh(25, 40);

    int components() {
        return rows * columns;
    }

    int wires() {
        return components() * 3 / 2;
    }

    String name() {
        return components() + " components";
    }

    Path write(Path folder) throws IOException {
        Files.writeString(folder.resolve("delays.csv"), "delay\n1\n");
        StringBuilder yaml = new StringBuilder("isobar: 1\ncomponents:\n");
        int filters = components() - rows;
        int secondInputs = wires() - filters;
        for (int n = 0; n < components(); n++) {
            yaml.append("  step-%d:\n".formatted(n));
            int filter = n - rows;
            if (filter < 0) {
                yaml.append("    type: file-source\n")
                        .append("    properties: {path: delays.csv, fields: [{name: delay, type: double}]}\n");
                continue;
            }
            yaml.append("    type: filter\n    properties: {condition: delay > %d}\n".formatted(n))
                    .append("    inputs:\n      - {from: step-%d, grouping: shuffle}\n".formatted(filter));
            // The second inputs are spread evenly, and each comes from the next row.
            if ((filter + 1) * secondInputs / filters > filter * secondInputs / filters) {
                yaml.append("      - {from: step-%d, grouping: fields, fields: [delay]}\n"
                        .formatted(n % rows == 0 ? filter + 1 : filter - 1));
            }
        }
        return Files.writeString(folder.resolve("mesh-" + components() + ".topology.yaml"), yaml);
    }
}
