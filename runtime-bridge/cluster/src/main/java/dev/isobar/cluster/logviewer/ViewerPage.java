package dev.isobar.cluster.logviewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** The log viewer's HTML page, which is its only way to read part of a file. */
record ViewerPage(String html, int start, int end) {
    private static final String CONTENT_START = "<pre class=\"logContent\">";
    private static final Pattern NEXT_LINK = Pattern.compile("[?;]start=(-?\\d{1,18})[^>]*>Next</a>");
    private static final int NEVER_IN_UTF_8 = 0xFF;

    /** Absent if the HTML is some other page. */
    static Optional<ViewerPage> of(String html) {
        int start = html.indexOf(CONTENT_START);
        int end = html.indexOf("</pre>", Math.max(0, start));
        return start < 0 || end < 0
                ? Optional.empty()
                : Optional.of(new ViewerPage(html, start + CONTENT_START.length(), end));
    }

    /** Where the "Next" link leads. On a page of the last N bytes, that is the file's size less N. */
    OptionalLong nextStart() {
        Matcher link = NEXT_LINK.matcher(html).region(0, start);
        return link.find() ? OptionalLong.of(Long.parseLong(link.group(1))) : OptionalLong.empty();
    }

    /**
     * The bytes that the page shows. The viewer has put U+FFFD for each byte that it could not decode, as where the page
     * starts inside a character; each becomes one byte again, so that offsets stay right.
     */
    byte[] bytes() {
        // The library is slow, and quotes are as a rule all that is escaped in the probe's reports.
        String text = html.substring(start, end).replace("&amp;quot;", "\"");
        if (text.contains("&")) {
            text = StringEscapeUtils.unescapeHtml4(StringEscapeUtils.unescapeHtml4(text));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
        int from = 0;
        for (int at = text.indexOf('\uFFFD'); at >= 0; at = text.indexOf('\uFFFD', from)) {
            bytes.writeBytes(text.substring(from, at).getBytes(UTF_8));
            bytes.write(NEVER_IN_UTF_8);
            from = at + 1;
        }
        bytes.writeBytes(text.substring(from).getBytes(UTF_8));
        return bytes.toByteArray();
    }
}
