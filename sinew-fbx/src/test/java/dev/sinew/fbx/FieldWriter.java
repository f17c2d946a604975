package dev.sinew.fbx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.Deflater;

/** A field of an FBX file under construction, which writes itself in either encoding. */
public final class FieldWriter {
    /** An object's name and class, which the encodings join in different ways. */
    record Label(String name, String type) {}

    /** Floats that an ASCII file spells as the integers with their bits. */
    static final class Bits {
        final float[] floats;

        Bits(float... floats) {
            this.floats = floats;
        }
    }

    final String name;
    final List<Object> values;
    final List<FieldWriter> children = new ArrayList<>();

    FieldWriter(String name, Object... values) {
        this.name = name;
        this.values = new ArrayList<>(Arrays.asList(values));
    }

    /** Adds a child, and returns it. */
    FieldWriter add(String child, Object... childValues) {
        children.add(new FieldWriter(child, childValues));
        return children.get(children.size() - 1);
    }

    /** Sets the values of a child, and returns this. */
    FieldWriter with(String child, Object... childValues) {
        children.removeIf(field -> field.name.equals(child));
        add(child, childValues);
        return this;
    }

    FieldWriter child(String wanted) {
        return children.stream()
                .filter(field -> field.name.equals(wanted))
                .findFirst()
                .orElseGet(() -> add(wanted));
    }

    /** Adds a property, and returns this. */
    FieldWriter set(String property, Object... propertyValues) {
        child("Properties70").add("P", property, "", "", "A").values.addAll(Arrays.asList(propertyValues));
        return this;
    }

    void writeText(StringBuilder out) {
        StringJoiner line = new StringJoiner(", ", name + ": ", "");
        values.forEach(value -> line.add(text(value)));
        out.append(line).append(children.isEmpty() ? "\n" : " {\n");
        children.forEach(child -> child.writeText(out));
        out.append(children.isEmpty() ? "" : "}\n");
    }

    private static String text(Object value) {
        if (value instanceof Label label) {
            return text(label.type + "::" + label.name);
        } else if (value instanceof String text) {
            return '"' + text.replace("\"", "&quot;") + '"';
        } else if (value instanceof Character letter) {
            return letter.toString();
        } else if (value instanceof byte[] bytes) {
            return ",\n" + text(Base64.getEncoder().encodeToString(bytes));
        } else if (value instanceof Bits bits) {
            int[] ints = new int[bits.floats.length];
            Arrays.setAll(ints, i -> Float.floatToRawIntBits(bits.floats[i]));
            return text(ints);
        } else if (value instanceof Number) {
            return value.toString();
        }
        String list = Arrays.deepToString(new Object[] {value}).replaceAll("[\\[\\] ]", "");
        return "*" + java.lang.reflect.Array.getLength(value) + " {\na: " + list + "\n}";
    }

    void writeBinary(ByteBuffer out, boolean wide, boolean deflate) {
        int header = out.position();
        int width = wide ? 8 : 4;
        out.put(new byte[3 * width]).put((byte) name.length()).put(name.getBytes(UTF_8));
        int start = out.position();
        values.forEach(value -> write(value, out, deflate));
        int valueBytes = out.position() - start;
        children.forEach(child -> child.writeBinary(out, wide, deflate));
        out.put(new byte[children.isEmpty() ? 0 : 3 * width + 1]);
        int[] numbers = {out.position(), values.size(), valueBytes};
        for (int i = 0; i < 3; i++) {
            out.putInt(header + i * width + (wide && out.order() == ByteOrder.BIG_ENDIAN ? 4 : 0), numbers[i]);
        }
    }

    private static void write(Object value, ByteBuffer out, boolean deflate) {
        if (value instanceof Label label) {
            write(label.name + "\0\1" + label.type, out, deflate);
        } else if (value instanceof String text) {
            out.put((byte) 'S').putInt(text.getBytes(UTF_8).length).put(text.getBytes(UTF_8));
        } else if (value instanceof byte[] bytes) {
            out.put((byte) 'R').putInt(bytes.length).put(bytes);
        } else if (value instanceof Character letter) {
            out.put((byte) 'C').put((byte) letter.charValue());
        } else if (value instanceof Integer number) {
            out.put((byte) 'I').putInt(number);
        } else if (value instanceof Long number) {
            out.put((byte) 'L').putLong(number);
        } else if (value instanceof Double number) {
            out.put((byte) 'D').putDouble(number);
        } else {
            writeArray(value instanceof Bits bits ? bits.floats : value, out, deflate);
        }
    }

    private static void writeArray(Object array, ByteBuffer out, boolean deflate) {
        int length = java.lang.reflect.Array.getLength(array);
        ByteBuffer plain = ByteBuffer.allocate(length * (array instanceof int[] || array instanceof float[] ? 4 : 8))
                .order(out.order());
        if (array instanceof int[] numbers) {
            plain.asIntBuffer().put(numbers);
        } else if (array instanceof float[] numbers) {
            plain.asFloatBuffer().put(numbers);
        } else if (array instanceof long[] numbers) {
            plain.asLongBuffer().put(numbers);
        } else {
            plain.asDoubleBuffer().put((double[]) array);
        }
        byte[] stored = plain.array();
        if (deflate) {
            Deflater deflater = new Deflater();
            deflater.setInput(stored);
            deflater.finish();
            byte[] packed = new byte[2 * stored.length + 64];
            stored = Arrays.copyOf(packed, deflater.deflate(packed));
            deflater.end();
        }
        out.put((byte) array.getClass().getSimpleName().charAt(0));
        out.putInt(length).putInt(deflate ? 1 : 0).putInt(stored.length).put(stored);
    }
}
