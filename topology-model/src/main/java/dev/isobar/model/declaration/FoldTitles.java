package dev.isobar.model.declaration;

/** The titles under which the built-in types {@linkplain Property#foldedUnder fold} properties away. */
public final class FoldTitles {
    public static final String LOGIN = "Login";
    public static final String SECURITY = "TLS and login";
    public static final String REGISTRY = "Registry details";
    public static final String READING = "Reading details";
    public static final String MESSAGE = "Headers and metadata";
    public static final String NETWORK = "Network";
    public static final String CACHE = "Cache";

    public static final String MORE = "More options";

    private FoldTitles() {}
}
