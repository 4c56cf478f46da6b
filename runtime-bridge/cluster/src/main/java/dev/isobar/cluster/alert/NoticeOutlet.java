package dev.isobar.cluster.alert;

/** Where notices go. */
@FunctionalInterface
public interface NoticeOutlet {
    /**
     * Does not block.
     *
     * @param settled to run once the rule's webhook, if it has one, has taken the notice. If it
     *     is never run, the next process to check the cluster sends the notice again
     */
    void send(Notice notice, Runnable settled);
}
