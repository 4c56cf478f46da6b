package dev.isobar.app.operate.monitor;

import dev.isobar.app.canvas.CanvasPage;

/** A page that shows a topology's live numbers, which the logs, the doctor and the other bottom tabs follow. */
public interface MonitorPage extends CanvasPage {
    Monitor monitor();
}
