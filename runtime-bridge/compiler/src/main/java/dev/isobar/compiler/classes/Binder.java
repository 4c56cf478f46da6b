package dev.isobar.compiler.classes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.classes.Coercion.Fit;
import dev.isobar.compiler.classes.Coercion.Variable;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.NearestName;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.SharedTables;
import dev.isobar.model.own.WindowSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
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
    public static final class BindingException extends Exception {
        private final transient Place place;

        BindingException(Place place, String message) {
            super(message);
            this.place = place;
        }

        public Problem problem() {
            return Problem.error(place, String.valueOf(getMessage()));
        }
    }

    private record Choice(Element member, Fit fit) {}

    /** Where the faults of one recipe are shown. */
    private record Places(Place ofClass, Place ofArguments, IntFunction<Place> ofCall) {
        static Places all(Place place) {
            return new Places(place, place, call -> place);
        }
    }

    private final ClassIndex index;
    private final Map<String, Variable> objects = new HashMap<>();
    private final List<Snippet> lines = new ArrayList<>();
    private final Map<Recipe, Optional<Recipe>> inFlux = new HashMap<>();
    private boolean mayThrow;

    private Binder(ClassIndex index) {
        this.index = index;
    }

    /** For a card of a {@link ClassType} whose properties have passed the checks. */
    public static Construction bind(ClassIndex index, CheckedComponent card) throws BindingException {
        return new Binder(index).component(card, (ClassType) card.type());
    }

    /** For a custom grouping. {@code shared} must have passed the checks if it is one of those objects. */
    public static Construction bindGrouping(ClassIndex index, Wire wire, Values shared) throws BindingException {
        Place place = new Place.AtWire(wire.id());
        Binder binder = new Binder(index);
        Optional<String> object = wire.grouping().object();
        if (object.isPresent()) {
            binder.makeShared(SharedTables.needed(List.of(object.get()), shared));
        } else {
            binder.makeObject(
                    new Recipe.Named("", new Recipe(wire.grouping().className(), "", List.of(), List.of())), place);
        }
        return binder.implementing(
                "grouping.CustomStreamGrouping", requireNonNull(binder.objects.get(object.orElse(""))), place);
    }

    /** {@code shared} must have passed the checks. */
    public static Construction bindHook(ClassIndex index, int row, Values shared) throws BindingException {
        Place place = new Place.AtShared(SharedTables.HOOKS.key(), row);
        Recipe hook = Recipe.named(shared, SharedTables.HOOKS).get(row).recipe();
        Binder binder = new Binder(index);
        binder.makeShared(SharedTables.needed(hook.references().toList(), shared));
        return binder.implementing(
                "hooks.IWorkerHook", new Variable(MADE, binder.make(hook, MADE, Places.all(place))), place);
    }

    private Construction implementing(String stormType, Variable made, Place place) throws BindingException {
        if (!index.isA(made.type(), "org.apache.storm." + stormType)) {
            throw new BindingException(
                    place, index.source(made.type()) + " does not implement " + simpleName(stormType));
        }
        return returning(made);
    }

    private static String simpleName(String className) {
        return className.replaceFirst(".*\\.", "");
    }

    private void makeShared(Values values) throws BindingException {
        for (Map.Entry<Integer, Recipe.Named> row : SharedTables.in(values).entrySet()) {
            makeObject(row.getValue(), new Place.AtShared(SharedTables.OBJECTS.key(), row.getKey()));
        }
    }

    private void makeObject(Recipe.Named object, Place place) throws BindingException {
        String variable = "object" + (objects.size() + 1);
        objects.put(object.name(), new Variable(variable, make(object.recipe(), variable, Places.all(place))));
    }

    private Construction component(CheckedComponent card, ClassType kind) throws BindingException {
        makeShared(card.values());
        List<Recipe.Named> own = Recipe.objects(card.values());
        for (int row = 0; row < own.size(); row++) {
            makeObject(own.get(row), card.at(Recipe.OBJECTS, row));
        }
        TypeMirror type = make(
                Recipe.of(card.values()),
                MADE,
                new Places(card.at(Recipe.CLASS), card.at(Recipe.ARGUMENTS), call -> card.at(Recipe.SETTERS, call)));
        if (!index.fits(type, kind)) {
            String wanted = kind.interfaces().stream().map(Binder::simpleName).collect(joining(" or "));
            Optional<String> hint = index.kindOf(type)
                    .map(other -> ". Draw it as a " + other.about().name());
            throw new BindingException(
                    card.at(Recipe.CLASS), index.source(type) + " is no " + wanted + hint.orElse(""));
        }
        span(card.values(), WindowSpan.LENGTH).ifPresent(length -> {
            List<Snippet> spans =
                    List.of(length, span(card.values(), WindowSpan.SLIDE).orElse(length));
            lines.add(Snippet.join(",\n        ", spans).between(MADE + ".withWindow(\n        ", ");"));
        });
        return returning(new Variable(MADE, type));
    }

    private Construction returning(Variable made) {
        TypeMirror type = made.type();
        lines.add(Snippet.of("return " + made.name() + ";"));
        Snippet body = Snippet.join("\n", lines);
        return new Construction(
                index.source(type),
                mayThrow
                        ? literals -> "try {\n" + body.write(literals).indent(4)
                                + "} catch (Exception e) {\n    throw new IllegalStateException(e);\n}"
                        : body,
                index.fits(type, JavaType.STATEFUL_BOLT),
                Map.copyOf(inFlux));
    }

    private static Optional<Snippet> span(Values values, Property property) {
        return WindowSpan.of(values, property).map(span -> {
            Snippet amount = literals -> literals.constant(values.resolved(property), span.amount());
            String type = span.isTime() ? "Duration" : "Count";
            return amount.between("org.apache.storm.topology.base.BaseWindowedBolt." + type + ".of(", ")");
        });
    }

    private TypeMirror make(Recipe recipe, String variable, Places places) throws BindingException {
        TypeElement owner = index.find(recipe.className())
                .orElseThrow(() -> new BindingException(
                        places.ofClass(),
                        "There is no class " + recipe.className() + ". Write it, or add its library"));
        if (!ClassIndex.isPublic(owner)) {
            throw new BindingException(places.ofClass(), recipe.className() + " is not public");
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
            String fault = isNew
                    ? " is abstract, or has no public constructor"
                    : " has no public static factory " + recipe.factory();
            throw new BindingException(places.ofClass(), recipe.className() + fault);
        }
        Choice maker = choose(owner, makers, recipe.arguments(), places.ofArguments());
        TypeMirror type =
                index.types().erasure(isNew ? owner.asType() : ((ExecutableElement) maker.member()).getReturnType());
        String callee = isNew
                ? "new " + owner.getQualifiedName()
                : owner.getQualifiedName() + "." + maker.member().getSimpleName();
        lines.add(maker.fit().java().between("var " + variable + " = " + callee + "(", ");"));
        List<Recipe.Call> calls = new ArrayList<>();
        TypeElement made = (TypeElement) index.types().asElement(type);
        for (int i = 0; i < recipe.calls().size(); i++) {
            boolean beforeMethods = calls.stream().allMatch(Recipe.Call::isProperty);
            call(variable, made, recipe.calls().get(i), places.ofCall().apply(i), beforeMethods)
                    .ifPresent(calls::add);
        }
        Optional<Argument> arguments = maker.fit()
                .inFlux()
                .filter(unused -> calls.size() == recipe.calls().size());
        String className = index.binaryName(owner);
        inFlux.put(recipe, arguments.map(all -> new Recipe(className, recipe.factory(), all.spread(), calls)));
        return type;
    }

    /** Returns the call as Flux must be given it. Flux sets all properties before it calls any method. */
    private Optional<Recipe.Call> call(
            String variable, TypeElement owner, Recipe.Call call, Place place, boolean beforeMethods)
            throws BindingException {
        List<Element> members = index.members(owner).stream()
                .filter(member -> !ClassIndex.isStatic(member)
                        && !(member.getKind() == ElementKind.FIELD
                                && member.getModifiers().contains(Modifier.FINAL)))
                .toList();
        List<Element> named = members.stream()
                .filter(member -> member.getSimpleName().contentEquals(call.name())
                        || member.getSimpleName().contentEquals(call.setter())
                        || index.signature(owner, member).setterName().equals(call.name()))
                .sorted(Comparator.comparing((Element member) -> member.getKind() == ElementKind.FIELD)
                        .thenComparing(member ->
                                !member.getSimpleName().contentEquals(call.isProperty() ? call.setter() : call.name())))
                .toList();
        if (named.isEmpty()) {
            List<String> known = members.stream()
                    .map(member -> index.signature(owner, member))
                    .flatMap(signature -> Stream.of(signature.setterName(), signature.name()))
                    .toList();
            Optional<String> hint = NearestName.to(call.name(), known).map(name -> ". Did you mean " + name + "?");
            throw new BindingException(
                    place, owner.getSimpleName() + " has no setter " + call.name() + hint.orElse(""));
        }
        Choice choice = choose(owner, named, call.arguments(), place);
        String name = choice.member().getSimpleName().toString();
        boolean isField = choice.member().getKind() == ElementKind.FIELD;
        lines.add(choice.fit().java().between(variable + "." + name + (isField ? " = " : "("), isField ? ";" : ");"));
        return choice.fit().inFlux().map(Argument::spread).flatMap(arguments -> {
            boolean isProperty = beforeMethods
                    && arguments.size() == 1
                    && !Recipe.isReferenceList(arguments.get(0))
                    && (isField || (call.isProperty() && name.equals(call.setter())));
            return Optional.of(new Recipe.Call(isProperty && !isField ? call.name() : name, arguments, isProperty))
                    .filter(unused -> isProperty || !isField);
        });
    }

    private Choice choose(TypeElement owner, List<? extends Element> candidates, List<Argument> arguments, Place place)
            throws BindingException {
        Choice choice = candidates.stream()
                .flatMap(member -> fit(owner, member, arguments).map(fit -> new Choice(member, fit)).stream())
                .min(Comparator.comparingInt(one -> one.fit().cost()))
                .orElseThrow(() -> new BindingException(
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
