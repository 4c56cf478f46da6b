package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.probe.protocol.FusedStepError;
import dev.isobar.components.probe.protocol.Rejection;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

/** The IDE finds these two exceptions in a stack trace by their class names, so a rename must fail here. */
class ErrorTextTest {
    @Test
    void theIdeCanReadAFusedStepsRejection() {
        Rejection rejection = new Rejection("a.csv:3: bad", "x,y", "Sent to the errors stream");
        RejectedRecord error = new RejectedRecord(rejection, null);
        error.addSuppressed(new HostedCard.InStep("parse"));
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));

        FusedStepError fused = FusedStepError.in(trace.toString()).orElseThrow();

        assertThat(fused.step()).isEqualTo("parse");
        assertThat(Rejection.in(fused.stackTrace())).hasValue(rejection);
    }
}
