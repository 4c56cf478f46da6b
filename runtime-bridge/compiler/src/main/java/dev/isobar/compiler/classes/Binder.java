package dev.isobar.compiler.classes;

import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.classes.Coercion.Fit;
import dev.isobar.compiler.classes.Coercion.Variable;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.Nearest;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.WindowSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds the constructors and setters that one card's properties mean, and writes the calls. */
public final class Binder {
    private static final String MADE = "made";

    /** The drawing does not fit the class. */
    public static final class MisfitException extends Exception {
        private static final long serialVersionUID = 1;

        private final transient Place place;

        MisfitException(Place place, String message) {
            super(message);
            this.place = place;
        }

        public Problem problem() {
            return Problem.error(place, String.valueOf(getMessage()));
        }
    }

    private record Choice(Element member, Fit fit) {}

    /** Where the faults of one recipe are shown. */
    private record Places(Place ofClass, Place ofArguments, java.util.function.IntFunction<Place> ofCall) {
        static Places all(Place place) {
            return new Places(place, place, call -> place);
        }
    }

    private final ClassIndex index;
    private final Map<String, Variable> objects = new HashMap<>();
    private final List<String> lines = new ArrayList<>();
    private boolean mayThrow;

    private Binder(ClassIndex index) {
        this.index = index;
    }

    /** For a card of a {@link JavaType} whose properties have passed the checks. */
    public static Construction bind(ClassIndex index, CheckedComponent card) throws MisfitException {
        return new Binder(index).component(card, (JavaType) card.type());
    }

    /** Checks the class of a custom grouping. */
    public static void checkGrouping(ClassIndex index, Wire wire) throws MisfitException {
        Place place = new Place.AtWire(wire.id());
        String name = wire.grouping().className();
        TypeMirror type = new Binder(index).make(new Recipe(name, "", List.of(), List.of()), MADE, Places.all(place));
        if (!index.isA(type, "org.apache.storm.grouping.CustomStreamGrouping")) {
            throw new MisfitException(place, name + " does not implement CustomStreamGrouping");
        }
    }

    private Construction component(CheckedComponent card, JavaType kind) throws MisfitException {
        for (Recipe.Named object : Recipe.objects(card.values())) {
            String variable = "object" + (objects.size() + 1);
            TypeMirror type = make(object.recipe(), variable, Places.all(card.at(Recipe.OBJECTS, objects.size())));
            objects.put(object.name(), new Variable(variable, type));
        }
        TypeMirror type = make(
                Recipe.of(card.values()),
                MADE,
                new Places(card.at(Recipe.CLASS), card.at(Recipe.ARGUMENTS), call -> card.at(Recipe.SETTERS, call)));
        if (!index.fits(type, kind)) {
            throw new MisfitException(
                    card.at(Recipe.CLASS),
                    index.source(type) + " is no "
                            + String.join(" or ", ClassIndex.interfacesOf(kind)).replace("base.", "")
                            + index.kindOf(type)
                                    .map(other ->
                                            ". Draw it as a " + other.about().name())
                                    .orElse(""));
        }
        WindowSpan.of(card.values(), WindowSpan.LENGTH)
                .ifPresent(length -> lines.add(MADE + ".withWindow(\n        " + span(length) + ",\n        "
                        + span(WindowSpan.of(card.values(), WindowSpan.SLIDE).orElse(length)) + ");"));
        lines.add("return " + MADE + ";");
        String body = String.join("\n", lines);
        return new Construction(
                index.source(type),
                mayThrow
                        ? "try {\n" + body.indent(4)
                                + "} catch (Exception e) {\n    throw new IllegalStateException(e);\n}"
                        : body,
                index.fits(type, JavaType.STATEFUL_BOLT));
    }

    private static String span(WindowSpan span) {
        return "org.apache.storm.topology.base.BaseWindowedBolt." + (span.isTime() ? "Duration" : "Count") + ".of("
                + span.amount() + ")";
    }

    private TypeMirror make(Recipe recipe, String variable, Places places) throws MisfitException {
        TypeElement owner = index.find(recipe.className())
                .orElseThrow(() -> new MisfitException(
                        places.ofClass(),
                        "There is no class " + recipe.className() + ". Write it, or add its library"));
        if (!ClassIndex.isPublic(owner)) {
            throw new MisfitException(places.ofClass(), recipe.className() + " is not public");
        }
        boolean isNew = recipe.factory().isEmpty();
        List<? extends Element> makers = isNew
                ? index.constructors(owner)
                : ElementFilter.methodsIn(index.members(owner)).stream()
                        .filter(method -> ClassIndex.isStatic(method)
                                && method.getSimpleName().contentEquals(recipe.factory())
                                && index.types().erasure(method.getReturnType()).getKind() == TypeKind.DECLARED)
                        .toList();
        if (makers.isEmpty()) {
            throw new MisfitException(
                    places.ofClass(),
                    recipe.className()
                            + (isNew
                                    ? " is abstract, or has no public constructor"
                                    : " has no public static factory " + recipe.factory()));
        }
        Choice maker = choose(owner, makers, recipe.arguments(), places.ofArguments());
        TypeMirror type =
                index.types().erasure(isNew ? owner.asType() : ((ExecutableElement) maker.member()).getReturnType());
        String callee = isNew
                ? "new " + owner.getQualifiedName()
                : owner.getQualifiedName() + "." + maker.member().getSimpleName();
        lines.add("var " + variable + " = " + callee + "(" + maker.fit().java() + ");");
        for (int i = 0; i < recipe.calls().size(); i++) {
            call(
                    variable,
                    (TypeElement) index.types().asElement(type),
                    recipe.calls().get(i),
                    places.ofCall().apply(i));
        }
        return type;
    }

    private void call(String variable, TypeElement owner, Recipe.Call call, Place place) throws MisfitException {
        List<Element> members = index.members(owner).stream()
                .filter(member -> !ClassIndex.isStatic(member)
                        && !(member.getKind() == ElementKind.FIELD
                                && member.getModifiers().contains(Modifier.FINAL)))
                .toList();
        List<Element> named = members.stream()
                .filter(member -> member.getSimpleName().contentEquals(call.name())
                        || index.signature(owner, member).setterName().equals(call.name()))
                .sorted(Comparator.comparing(member -> member.getKind() == ElementKind.FIELD))
                .toList();
        if (named.isEmpty()) {
            List<String> known = members.stream()
                    .map(member -> index.signature(owner, member))
                    .flatMap(signature -> Stream.of(signature.setterName(), signature.name()))
                    .toList();
            throw new MisfitException(
                    place,
                    owner.getSimpleName() + " has no setter " + call.name()
                            + Nearest.to(call.name(), known)
                                    .map(name -> ". Did you mean " + name + "?")
                                    .orElse(""));
        }
        Choice choice = choose(owner, named, call.arguments(), place);
        String java = choice.fit().java();
        lines.add(variable + "." + choice.member().getSimpleName()
                + (choice.member().getKind() == ElementKind.FIELD ? " = " + java + ";" : "(" + java + ");"));
    }

    private Choice choose(TypeElement owner, List<? extends Element> candidates, List<Argument> arguments, Place place)
            throws MisfitException {
        Choice choice = candidates.stream()
                .flatMap(member -> fit(owner, member, arguments).map(fit -> new Choice(member, fit)).stream())
                .min(Comparator.comparingInt(one -> one.fit().cost()))
                .orElseThrow(() -> new MisfitException(
                        place,
                        "The arguments " + new Argument.Several(arguments).spelling() + " do not fit "
                                + candidates.stream()
                                        .map(member ->
                                                index.signature(owner, member).toString())
                                        .collect(joining(" or "))));
        mayThrow |= choice.member() instanceof ExecutableElement method
                && !method.getThrownTypes().isEmpty();
        return choice;
    }

    private Optional<Fit> fit(TypeElement owner, Element member, List<Argument> arguments) {
        Coercion coercion = new Coercion(index, objects);
        List<TypeMirror> parameters = index.parameters(owner, member);
        int fixed = parameters.size() - 1;
        return coercion.all(arguments, parameters).or(() -> {
            if (!(member instanceof ExecutableElement method && method.isVarArgs()) || arguments.size() < fixed) {
                return Optional.empty();
            }
            List<Argument> packed = new ArrayList<>(arguments.subList(0, fixed));
            packed.add(new Argument.Items(arguments.subList(fixed, arguments.size())));
            return coercion.all(packed, parameters);
        });
    }
}
