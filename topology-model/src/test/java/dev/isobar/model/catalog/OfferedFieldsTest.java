package dev.isobar.model.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Component;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class OfferedFieldsTest {
    private static final Schema EVERY_KIND = new Schema(Stream.concat(
                    Stream.<Type>of(Type.Scalar.values()), Stream.of(Type.of("list<long>"), Type.of("record<n: long>")))
            .map(type -> Field.of("a" + type.kind(), type))
            .toList());

    @TestFactory
    Stream<DynamicTest> aFormOffersTheFieldsThatTheCheckAccepts() {
        return Catalog.BUILT_IN.types().stream()
                .flatMap(type -> type.properties().stream()
                        .filter(property -> property.kind() == Property.Kind.INPUT_FIELD)
                        .map(property -> DynamicTest.dynamicTest(
                                type.about().id() + " " + property.key(),
                                () -> assertThat(property.offered(EVERY_KIND))
                                        .isEqualTo(EVERY_KIND.names().stream()
                                                .filter(field -> accepts(Component.of(type), property, field))
                                                .toList()))));
    }

    private static boolean accepts(Component card, Property property, String field) {
        List<Property> faulty = new ArrayList<>();
        card.type()
                .check(EVERY_KIND, card.with(property, new Value.Text(field)).written(), (at, why) -> faulty.add(at));
        return !faulty.contains(property);
    }
}
