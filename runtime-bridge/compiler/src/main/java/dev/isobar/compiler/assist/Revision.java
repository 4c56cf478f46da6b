package dev.isobar.compiler.assist;

import java.util.List;

/**
 * The edits that a command makes.
 *
 * @param remark what it could not do, or else empty
 */
public record Revision(List<TextEdit> edits, String remark) {
    static Revision refused(String reason) {
        return new Revision(List.of(), reason);
    }
}
