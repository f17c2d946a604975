package dev.sinew.gltf.internal.read;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;
import dev.sinew.gltf.internal.Glb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes one primitive's vertices and triangles, from accessors or from Draco. */
final class Primitive {
    private static final float[] NONE = {};
    private static final int SET_SIZE = 4;

    private final Json json;
    private final Buffers buffers;
    private final Budget budget;
    private final @Nullable DracoPrimitive draco;
    private final int vertices;

    Primitive(Json json, Buffers buffers, Budget budget) {
        this.json = json;
        this.buffers = buffers;
        this.budget = budget;
        Json compressed = json.extension(DracoPrimitive.EXTENSION);
        draco = compressed.present() ? new DracoPrimitive(compressed, buffers, budget) : null;
        vertices = attribute("POSITION").count();
    }

    /** Starts a part with everything but influences and morph targets. */
    MeshPart.Builder geometry(String name, Skin skin, MaterialReader.Look look) {
        float[] positions = checked("POSITION", 3).floats();
        // One for each vertex's slot, and one for its weight.
        budget.spend(json, 2L * vertices);
        MeshPart.Builder part = MeshPart.builder(name, positions, triangles(), skin)
                .lines(lines())
                .normals(optional("NORMAL", 3))
                .tangents(has("TANGENT") && attribute("TANGENT").width() == 4 ? optional("TANGENT", 4) : NONE)
                .colors(colors())
                .material(look.material());
        addUvs(part, look.mappings());
        return part;
    }

    /** First the sets that the material uses, with their transforms applied, and then those that it does not. */
    private void addUvs(MeshPart.Builder part, List<MaterialReader.Mapping> used) {
        List<MaterialReader.Mapping> all = new ArrayList<>(used);
        for (int set = 0; has("TEXCOORD_" + set); set++) {
            int unused = set;
            if (used.stream().noneMatch(mapping -> mapping.set() == unused)) {
                all.add(MaterialReader.Mapping.plain(set));
            }
        }
        for (int i = 0; i < all.size(); i++) {
            String name = "TEXCOORD_" + all.get(i).set();
            float[] uvs = all.get(i).apply(optional(has(name) ? name : "TEXCOORD_0", 2));
            if (i == 0) {
                part.uvs(uvs);
            } else {
                part.furtherUvs(uvs);
            }
        }
    }

    private int[] lines() {
        int mode = json.get("mode").count(Glb.TRIANGLES);
        if (mode == Glb.POINTS || mode >= Glb.TRIANGLES) {
            return new int[0];
        }
        int[] indices = indices();
        if (mode == Glb.LINES || indices.length < 2) {
            return Arrays.copyOf(indices, indices.length / 2 * 2);
        }
        budget.spend(json, indices.length);
        int[] ends = new int[2 * (mode == Glb.LINE_LOOP ? indices.length : indices.length - 1)];
        Arrays.setAll(ends, end -> indices[(end + 1) / 2 % indices.length]);
        return ends;
    }

    void addInfluences(MeshPart.Builder part) {
        int sets = 0;
        while (Nodes.hasInfluences(json, sets)) {
            sets++;
        }
        int perVertex = SET_SIZE * sets;
        budget.check(json, 2L * perVertex * vertices);
        int[] slots = new int[perVertex * vertices];
        float[] weights = new float[slots.length];
        for (int set = 0; set < sets; set++) {
            int[] setSlots = checked("JOINTS_" + set, SET_SIZE).ints();
            float[] setWeights =
                    checked("WEIGHTS_" + set, SET_SIZE).asNormalised().floats();
            for (int v = 0; v < vertices; v++) {
                System.arraycopy(setSlots, SET_SIZE * v, slots, perVertex * v + SET_SIZE * set, SET_SIZE);
                System.arraycopy(setWeights, SET_SIZE * v, weights, perVertex * v + SET_SIZE * set, SET_SIZE);
            }
        }
        part.influences(perVertex, slots, weights);
    }

    void addMorphTargets(MeshPart.Builder part, int firstMorph) {
        int morph = firstMorph;
        for (Json target : json.get("targets").items()) {
            budget.spend(target, Budget.OBJECT);
            part.morphTarget(new MorphTarget(
                    morph++, offsets(target.get("POSITION")), withoutNaN(offsets(target.get("NORMAL")))));
        }
    }

    private float[] offsets(Json index) {
        if (!index.present()) {
            return NONE;
        }
        Accessor offsets = buffers.accessor(index);
        return isZero(offsets) ? NONE : checked(index, offsets, 3).floats();
    }

    private static boolean isZero(Accessor accessor) {
        return accessor.data() == null && accessor.sparse() == null;
    }

    private float[] optional(String name, int width) {
        return has(name) ? withoutNaN(checked(name, width).floats()) : NONE;
    }

    private float[] colors() {
        if (!has("COLOR_0")) {
            return NONE;
        }
        int width = attribute("COLOR_0").width() == 3 ? 3 : 4;
        float[] given = withoutNaN(checked("COLOR_0", width).asNormalised().floats());
        float[] colors = new float[4 * vertices];
        Arrays.fill(colors, 1);
        for (int v = 0; v < vertices; v++) {
            System.arraycopy(given, width * v, colors, 4 * v, width);
        }
        return colors;
    }

    /** Exporters give degenerate triangles NaN normals and UVs, which do no harm as zeros. */
    private static float[] withoutNaN(float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.isFinite(values[i]) ? values[i] : 0;
        }
        return values;
    }

    private int[] triangles() {
        int mode = json.get("mode").count(Glb.TRIANGLES);
        if (mode > Glb.TRIANGLE_FAN) {
            throw json.bad("has the unknown mode " + mode);
        }
        if (mode < Glb.TRIANGLES) {
            return new int[0];
        }
        if (draco != null) {
            return draco.triangles();
        }
        int[] indices = indices();
        if (mode == Glb.TRIANGLES) {
            return indices.length % 3 == 0 ? indices : Arrays.copyOf(indices, indices.length / 3 * 3);
        }
        budget.spend(json, 2L * indices.length);
        int[] corners = new int[3 * Math.max(indices.length - 2, 0)];
        boolean fan = mode == Glb.TRIANGLE_FAN;
        for (int t = 0; 3 * t < corners.length; t++) {
            corners[3 * t] = indices[fan ? t + 1 : t];
            corners[3 * t + 1] = indices[fan ? t + 2 : t + 1 + t % 2];
            corners[3 * t + 2] = indices[fan ? 0 : t + 2 - t % 2];
        }
        return corners;
    }

    private int[] indices() {
        Json index = json.get("indices");
        if (!index.present()) {
            budget.spend(json, vertices);
            return IntStream.range(0, vertices).toArray();
        }
        Accessor indices = buffers.accessor(index);
        budget.spend(index, indices.length());
        return indices.ints();
    }

    private boolean has(String name) {
        return json.get("attributes").get(name).present();
    }

    private Accessor attribute(String name) {
        Accessor declared = buffers.accessor(json.get("attributes").get(name));
        return draco != null && draco.has(name) ? draco.attribute(name, declared.normalised()) : declared;
    }

    private Accessor checked(String name, int width) {
        return checked(json.get("attributes").get(name), attribute(name), width);
    }

    private Accessor checked(Json index, Accessor accessor, int width) {
        if (accessor.width() != width || accessor.count() != vertices) {
            throw index.bad("has " + accessor.count() + " elements of " + accessor.width() + " numbers, where "
                    + vertices + " of " + width + " are needed");
        }
        budget.spend(index, accessor.length());
        return accessor;
    }

    /** Whether the file holds no positions for it, as when they lie in an extension that is not understood. */
    boolean isBlank() {
        return vertices > 0
                && isZero(attribute("POSITION"))
                && !json.get("targets").present();
    }
}
