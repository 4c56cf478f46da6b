package dev.isobar.app.canvas.diagram;

/** How a running card is doing, in a sign and a few words. Without the probe, it rests on the load and the errors. */
public record CardHealth(Level level, String text) {
    /** From this load on, a bolt has little room to spare. */
    public static final double HIGH_LOAD = 0.8;

    /** Each has its own icon, so that colour is never the only sign. */
    public enum Level {
        UNKNOWN("no data", "fth-help-circle"),
        WELL("ok", "fth-check"),
        BUSY("busy", "fth-activity"),
        BACK_PRESSURED("waiting", "fth-pause"),
        FAULT("fault", "fth-x-octagon");

        private final String word;
        private final String icon;

        Level(String word, String icon) {
            this.word = word;
            this.icon = icon;
        }

        /** For a card that has no room for more. */
        public String word() {
            return word;
        }

        public String icon() {
            return icon;
        }
    }

    public static CardHealth of(Figures.OfCard figures) {
        return figures.activity().map(CardHealth::of).orElseGet(() -> withoutProbe(figures));
    }

    private static CardHealth of(Figures.Activity activity) {
        Level level = switch (activity.kind()) {
            case IDLE -> Level.WELL;
            case BUSY -> Level.BUSY;
            case BACK_PRESSURED -> Level.BACK_PRESSURED;
            case BLAMED -> Level.FAULT;
        };
        return new CardHealth(level, activity.text());
    }

    private static CardHealth withoutProbe(Figures.OfCard figures) {
        if (figures.error().isPresent() || !figures.trouble().isEmpty()) {
            return new CardHealth(Level.FAULT, figures.error().isPresent() ? "error" : "failures");
        }
        if (figures.load().isPresent()) {
            double load = figures.load().getAsDouble();
            return new CardHealth(load >= HIGH_LOAD ? Level.BUSY : Level.WELL, "load " + Math.round(load * 100) + "%");
        }
        return figures.trend().isEmpty()
                ? new CardHealth(Level.UNKNOWN, Level.UNKNOWN.word())
                : new CardHealth(Level.WELL, "no errors");
    }
}
