package dev.isobar.api;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The value of a {@code bytes} field. Unlike an array it is immutable and compares by content, so it can be a key. */
@PublicApi
public final class Bytes implements Comparable<Bytes>, Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] content;

    private Bytes(byte[] content) {
        this.content = content;
    }

    public static Bytes of(byte[] content) {
        return new Bytes(content.clone());
    }

    /** The reverse of {@link #toString}. Throws an {@link IllegalArgumentException} for text that is not Base64. */
    public static Bytes fromBase64(String text) {
        return new Bytes(Base64.getDecoder().decode(text));
    }

    public int length() {
        return content.length;
    }

    public byte[] toArray() {
        return content.clone();
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(content, other.content);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(content, bytes.content);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(content);
    }

    /** In Base64, as every text format writes it. */
    @Override
    public String toString() {
        return Base64.getEncoder().encodeToString(content);
    }
}
