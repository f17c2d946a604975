package dev.sinew.fbx;

import java.util.Arrays;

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
     * Reads a layer element. A value that is missing or not finite becomes zero, as exporters leave such for faces that
     * were never unwrapped or have no area.
     */
    static CornerValues read(
            Field element, String valuesName, String indexName, int width, Polygons polygons, Allowance allowance) {
        float[] values = element.child(valuesName).array(allowance).floats();
        int count = values.length / width;
        if (count == 0) {
            return NONE;
        }
        Field indexField = element.child(indexName);
        int[] indices = indexField.array(allowance).ints();
        allowance.hold(element, polygons.pointOfCorner.length);
        int[] starts = items(element, polygons, indices.length == 0 ? count : indices.length);
        if (starts.length == 0) {
            return NONE;
        }
        boolean complete = true;
        for (int corner = 0; corner < starts.length; corner++) {
            int item = starts[corner];
            int index = indices.length == 0 ? item : item < indices.length ? indices[item] : -1;
            boolean present = index >= 0 && index < count;
            complete &= present;
            starts[corner] = present ? width * index : values.length;
        }
        for (int i = 0; i < values.length; i++) {
            if (!Float.isFinite(values[i])) {
                values[i] = 0;
            }
        }
        return new CornerValues(width, complete ? values : Arrays.copyOf(values, values.length + width), starts);
    }

    /** For each corner, its item in an element's list; empty for a mapping that has no meaning for corners. */
    private static int[] items(Field element, Polygons polygons, int listed) {
        int[] items = new int[polygons.pointOfCorner.length];
        String mapping = element.child("MappingInformationType").text(0);
        // Some exporters say ByPolygon of a list of corners.
        switch (mapping.equals("ByPolygon") && listed == items.length ? "ByPolygonVertex" : mapping) {
            case "ByPolygonVertex" -> Arrays.setAll(items, corner -> corner);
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
        for (int i = 0; i < width; i++) {
            if (values[starts[corner] + i] != values[starts[other] + i]) {
                return false;
            }
        }
        return true;
    }

    /** The values of some corners, one after another, in a new array. */
    float[] gather(int[] corners) {
        float[] gathered = new float[width * corners.length];
        for (int vertex = 0; vertex < corners.length; vertex++) {
            for (int i = 0; i < width; i++) {
                gathered[width * vertex + i] = values[starts[corners[vertex]] + i];
            }
        }
        return gathered;
    }
}
