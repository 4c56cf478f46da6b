package dev.isobar.cluster.submit;

/** Is told how much of the jar has been sent. */
@FunctionalInterface
public interface UploadProgress {
    void sent(long bytes, long totalBytes);
}
