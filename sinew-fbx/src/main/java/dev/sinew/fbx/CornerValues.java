package dev.sinew.fbx;

import java.util.Arrays;
import java.util.function.Consumer;

/** Normals, UVs or colours of a mesh, which the file may give for each corner, point or polygon, or once for all. */
final class CornerValues {
    static final CornerValues NONE = new CornerValues(0, new float[0], new int[0]);

    private final int width;
    private final float[] values;

    /** For each corner, where its value starts. */
    private final int[] starts;

    private CornerValues(int width, float[] values, int[] starts) {
        this.width = width;
        this.values = values;
        this.starts = starts;
    }

    /**
     * Reads a layer element. Exporters leave an index of -1 for a face that was never unwrapped, and NaN for the normal
     * of one with no area. Such an index takes the last value, and such a number becomes zero.
     */
    static CornerValues read(
            FbxField element,
            String valuesName,
            String indexName,
            int width,
            Polygons polygons,
            WorkAllowance allowance,
            Consumer<String> damaged) {
        float[] values = element.child(valuesName).array(allowance).floats();
        int count = values.length / width;
        if (count == 0) {
            return NONE;
        }
        int[] indices = element.child(indexName).array(allowance).ints();
        allowance.hold(element, polygons.pointOfCorner.length);
        int[] starts = items(element, polygons, indices.length == 0 ? count : indices.length);
        if (starts.length < polygons.pointOfCorner.length) {
            damaged.accept(valuesName);
            return NONE;
        }
        for (int corner = 0; corner < starts.length; corner++) {
            int item = starts[corner];
            int index = indices.length == 0 ? item : item < indices.length ? indices[item] : count;
            if (index >= count || index < -1) {
                damaged.accept(valuesName);
            }
            starts[corner] = width * (index >= 0 && index < count ? index : count - 1);
        }
        return new CornerValues(width, values, starts);
    }

    /** For each corner, its item in an element's list; empty for a mapping that has no meaning for corners. */
    private static int[] items(FbxField element, Polygons polygons, int listed) {
        int[] items = new int[polygons.pointOfCorner.length];
        String mapping = element.child("MappingInformationType").text(0);
        // Some exporters say ByPolygon of a list of corners.
        switch (mapping.equals("ByPolygon") && listed == items.length ? "ByPolygonVertex" : mapping) {
            case "ByPolygonVertex" -> {
                for (int corner = 0; corner < items.length; corner++) {
                    items[corner] = corner;
                }
            }
            case "ByVertice", "ByVertex" -> System.arraycopy(polygons.pointOfCorner, 0, items, 0, items.length);
            case "ByPolygon" -> {
                for (int polygon = 0; polygon < polygons.count(); polygon++) {
                    Arrays.fill(items, polygons.starts[polygon], polygons.starts[polygon + 1], polygon);
                }
            }
            case "AllSame" -> {}
            default -> {
                return new int[0];
            }
        }
        return items;
    }

    boolean isEmpty() {
        return width == 0;
    }

    boolean same(int corner, int other) {
        if (width == 0 || starts[corner] == starts[other]) {
            return true;
        }
        int a = starts[corner];
        int b = starts[other];
        // Without a loop, which is slow for two to four numbers.
        return values[a] == values[b]
                && values[a + 1] == values[b + 1]
                && (width < 3 || values[a + 2] == values[b + 2])
                && (width < 4 || values[a + 3] == values[b + 3]);
    }

    /** The values of some corners, one after another, in a new array. */
    float[] gather(int[] corners) {
        float[] gathered = new float[width * corners.length];
        for (int i = 0; i < width; i++) {
            for (int vertex = 0; vertex < corners.length; vertex++) {
                float value = values[starts[corners[vertex]] + i];
                gathered[width * vertex + i] = Float.isFinite(value) ? value : 0;
            }
        }
        return gathered;
    }
}
