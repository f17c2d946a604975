package dev.sinew.fbx;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Decimals;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One node of a file's tree, the same in both encodings: a name, some values and more fields. Immutable. */
final class FbxField implements Budget.Place {
    /** The deepest nesting. Exporters use under ten levels. */
    static final int MAX_DEPTH = 64;

    /** The most children that are searched one by one. */
    private static final int FEW = 32;

    private static final int OLDEST_VERSION = 7100;
    private static final int NEWEST_VERSION = 7700;

    /** Makes errors that give a byte or a line. */
    @FunctionalInterface
    interface Origin {
        BadInputException errorAt(int offset, String cause);
    }

    private final Origin origin;
    private final int offset;
    private final String name;
    private final List<Object> values;
    private final List<FbxField> children;

    /** Made when first needed. A race makes two equal ones. */
    private volatile @Nullable Map<String, List<FbxField>> childrenByName;

    /** Keeps the lists. A value is a Long, Double, String, {@link NumberArray} or ByteBuffer. */
    FbxField(Origin origin, int offset, String name, List<Object> values, List<FbxField> children) {
        this.origin = origin;
        this.offset = offset;
        this.name = name;
        this.values = values;
        this.children = children;
    }

    /** Why a file of a version such as 6100 cannot be read, or null if it can. */
    static @Nullable String versionFault(long version) {
        return version >= OLDEST_VERSION && version <= NEWEST_VERSION
                ? null
                : "is FBX " + version / 1000 + "." + version / 100 % 10 + " (version " + version
                        + "), and Sinew reads 7.1 to 7.7. Export it again as one of FBX 2011 to FBX 2020";
    }

    String name() {
        return name;
    }

    List<FbxField> children() {
        return children;
    }

    List<FbxField> children(String wanted) {
        if (children.size() <= FEW) {
            return children.stream().filter(child -> child.name.equals(wanted)).toList();
        }
        Map<String, List<FbxField>> index = childrenByName;
        if (index == null) {
            index = children.stream().collect(Collectors.groupingBy(FbxField::name));
            childrenByName = index;
        }
        return index.getOrDefault(wanted, List.of());
    }

    /** The first child of a name or, failing that, an empty field of that name at this one's place. */
    FbxField child(String wanted) {
        for (FbxField child : children.size() <= FEW ? children : children(wanted)) {
            if (child.name.equals(wanted)) {
                return child;
            }
        }
        return new FbxField(origin, offset, wanted, List.of(), List.of());
    }

    boolean isEmpty() {
        return values.isEmpty() && children.isEmpty();
    }

    List<Object> values() {
        return values;
    }

    /** A value as text; empty if it is missing or of another type. */
    String text(int index) {
        return index < values.size() && values.get(index) instanceof String text ? text : "";
    }

    long integer(int index, long otherwise) {
        return index < values.size() && values.get(index) instanceof Number number ? number.longValue() : otherwise;
    }

    double number(int index, double otherwise) {
        if (index >= values.size() || !(values.get(index) instanceof Number number)) {
            return otherwise;
        }
        if (!Float.isFinite(number.floatValue())) {
            throw bad("holds " + number + ", which is not a finite number");
        }
        return number.doubleValue();
    }

    /** Its array, not yet decoded; an empty one if it has no values. */
    NumberArray array() {
        if (values.size() == 1 && values.get(0) instanceof NumberArray array) {
            return array;
        }
        double[] numbers = new double[values.size()];
        for (int i = 0; i < numbers.length; i++) {
            if (!(values.get(i) instanceof Number number)) {
                throw bad("is not a list of numbers");
            }
            numbers[i] = number.doubleValue();
        }
        return new TextArray(numbers);
    }

    /** Its array, once the allowance has paid for decoding it. */
    NumberArray array(WorkAllowance allowance) {
        NumberArray array = array();
        allowance.hold(this, 2L * array.length());
        return array;
    }

    /** Whether it has bytes, which an ASCII file gives as base64. */
    boolean hasContent() {
        return values.stream()
                .anyMatch(value -> value instanceof ByteBuffer bytes
                        ? bytes.hasRemaining()
                        : value instanceof String text && !text.isEmpty());
    }

    @Override
    public BadInputException bad(String reason) {
        String label = text(name.equals("P") ? 0 : 1);
        String shown = label.isEmpty() ? "" : " " + Decimals.quote(SceneObject.withoutClass(label));
        return origin.errorAt(offset, name + shown + " " + reason);
    }
}
