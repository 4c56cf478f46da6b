package dev.isobar.model.layout;

/** The size of a card and the spacing of a drawing, in canvas pixels at 100% zoom. Stored positions assume them. */
public final class CardSize {
    public static final int WIDTH = 208;
    public static final int HEIGHT = 120;
    public static final int GRID = 20;

    /** The room between two cards in a row, which fits a wire's label. */
    public static final int GAP = 112;

    public static final AutoLayout LAYOUT = new AutoLayout(WIDTH, HEIGHT, GAP, GRID);

    private CardSize() {}
}
