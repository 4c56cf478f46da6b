package dev.isobar.cluster.alert;

/** Chat services and Linux's notifications interpret markup, and anyone can name a component {@code <!channel>}. */
final class Markup {
    private Markup() {}

    static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
