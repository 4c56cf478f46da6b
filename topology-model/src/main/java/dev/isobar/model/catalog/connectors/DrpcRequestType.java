package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.SideEffects;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;

public final class DrpcRequestType extends DeclaredType {
    public static final Property FUNCTION =
            Property.required("function", "Function", Kind.TEXT, "The name that callers give.");

    public static final DrpcRequestType TYPE = new DrpcRequestType();

    private DrpcRequestType() {
        super(
                "drpc-request",
                "DRPC request",
                Role.SOURCE,
                "fth-phone-incoming",
                "Emits the calls of a function",
                "Emits each call's argument as args, and a request field that must reach a DRPC reply. Call it with isobar drpc."
                        + " A call is never replayed: if no reply comes, its caller times out.",
                List.of(FUNCTION));
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return Optional.of(new Caveat(
                "A crash loses calls",
                "A call cannot be read again. One that is under way when a worker stops gets no reply, so its caller"
                        + " times out and must call again."));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return Schema.of(Field.of("request", Type.STRING), Field.of("args", Type.STRING));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create("drpc.DrpcRequests", code.text(values, FUNCTION));
    }

    @Override
    public SideEffects sideEffects(Values values) {
        return SideEffects.SERVICE;
    }

    @Override
    public boolean needsDrpcServer() {
        return true;
    }
}
