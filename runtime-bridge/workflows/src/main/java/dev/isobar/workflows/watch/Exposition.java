package dev.isobar.workflows.watch;

import java.io.PrintWriter;

/** Writes Prometheus's text format, version 0.0.4. A metric's samples must all follow its {@link #gauge} or {@link #counter}. */
final class Exposition {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    /** A sample's labels, already spelled. */
    record Labels(String text) {
        static final Labels NONE = new Labels("");

        Labels and(String name, String value) {
            String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
            return new Labels(text + (text.isEmpty() ? "" : ",") + name + "=\"" + escaped + "\"");
        }
    }

    private final PrintWriter out;
    private String metric = "";

    Exposition(PrintWriter out) {
        this.out = out;
    }

    void gauge(String name, String help) {
        begin(name, "gauge", help);
    }

    void counter(String name, String help) {
        begin(name, "counter", help);
    }

    void sample(Labels labels, double value) {
        if (Double.isFinite(value)) {
            String number = value == Math.rint(value) ? Long.toString((long) value) : Double.toString(value);
            out.print(metric + (labels.text().isEmpty() ? "" : "{" + labels.text() + "}") + " " + number + "\n");
        }
    }

    void flag(Labels labels, boolean holds) {
        sample(labels, holds ? 1 : 0);
    }

    private void begin(String name, String type, String help) {
        metric = "isobar_" + name;
        out.print("# HELP " + metric + " " + help + "\n# TYPE " + metric + " " + type + "\n");
    }
}
