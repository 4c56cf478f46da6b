package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

public final class DrpcReplyType extends DeclaredType {
    public static final Property REQUEST = Property.required(
                    "request", "Request", Kind.INPUT_FIELD, "The field that came from the DRPC request.")
            .orElse("request");
    public static final Property RESULT = Property.optional(
            "result",
            "Result",
            Kind.INPUT_FIELD,
            "Its text is the answer. Empty answers with all other fields as a JSON object.");

    public static final DrpcReplyType TYPE = new DrpcReplyType();

    private DrpcReplyType() {
        super(
                "drpc-reply",
                "DRPC reply",
                Role.SINK,
                "fth-phone-outgoing",
                "Answers a DRPC call",
                "Sends each tuple to the caller whose request it came from. A caller gets one answer, so a further or replayed tuple for its request changes nothing once it has returned."
                        + " A tuple whose server cannot be reached is rejected.",
                List.of(REQUEST, RESULT));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create("drpc.DrpcReply", code.text(values, REQUEST), code.text(values, RESULT));
    }
}
