package dev.isobar.components.redis;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.components.service.MessageDecoder;
import java.io.IOException;

/** Turns the fields of a stream's entry into a record, good or bad. */
interface EntryDecoder {
    String NO_FIELD = "the entry has no field ";

    Source.Item decode(Origin origin, long position, RedisFields fields) throws IOException;

    static EntryDecoder of(EntryLayout layout, Secrets secrets) {
        if (layout instanceof EntryLayout.Wrapped wrapped) {
            MessageDecoder decoder = new MessageDecoder(wrapped.format(), secrets);
            return (origin, position, fields) -> {
                byte[] message = fields.get(wrapped.field()).orElse(null);
                return message == null
                        ? bad(origin, position, NO_FIELD + wrapped.field(), fields)
                        : decoder.decode(origin, Source.ONLY_SPLIT, position, message);
            };
        }
        return (origin, position, fields) -> {
            try {
                return new Source.Good(
                        origin, Source.ONLY_SPLIT, position, fields.read(((EntryLayout.Flat) layout).wanted()));
            } catch (BadValueException e) {
                return bad(origin, position, BadValueException.reason(e), fields);
            }
        };
    }

    private static Source.Item bad(Origin origin, long position, String reason, RedisFields fields) {
        return new Source.Bad(origin, Source.ONLY_SPLIT, position, reason, fields.json());
    }
}
