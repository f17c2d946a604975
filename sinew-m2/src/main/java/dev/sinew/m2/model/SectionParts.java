package dev.sinew.m2.model;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Material;
import dev.sinew.m2.format.M2Skin;
import dev.sinew.m2.format.M2Vertices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.joml.Vector3f;
import org.joml.Vector4f;

/** Makes a mesh part of each section of a skin, with the look of its lowest pass that shows. */
final class SectionParts {
    private static final float ALPHA_CUTOFF = 0.5f;

    private static final M2Skin.Batch NO_PASS = new M2Skin.Batch(0, 0, 0, 0, -1, -1, -1, List.of());

    /** Each further pass copies its section's vertices. */
    private static final int MAX_PASSES = 8;

    /** {@code passes} has the mesh for each batch, if every pass was asked for. */
    record Part(MeshPart mesh, int geoset, boolean chosen, Map<M2Skin.Batch, MeshPart> passes) {}

    private final M2 m2;
    private final Skin skin;
    private final float scale;
    private final List<TextureSlot> slots;
    private final Opacity opacity;
    private final List<M2Skin.Batch> allPasses = new ArrayList<>();
    private final Map<Integer, Set<M2Skin.Batch>> showingBySequence = new ConcurrentHashMap<>();

    /** Per model vertex, one more than its index in the part being made; 0 otherwise. */
    private final int[] local;

    SectionParts(M2 m2, Bones bones, List<TextureSlot> slots) {
        this.m2 = m2;
        skin = bones.skin();
        scale = bones.scale();
        this.slots = slots;
        opacity = Opacity.atRest(m2);
        local = new int[m2.vertices().size()];
    }

    List<Part> of(M2Skin source, Set<Integer> geosets, boolean everyPass) {
        allPasses.addAll(source.batches());
        List<List<M2Skin.Batch>> passes = new ArrayList<>();
        source.sections().forEach(section -> passes.add(new ArrayList<>()));
        source.batches().stream()
                .sorted(Comparator.comparingInt(M2Skin.Batch::layer))
                .forEach(batch -> passes.get(batch.section()).add(batch));
        List<Part> parts = new ArrayList<>();
        UniqueNames names = new UniqueNames();
        for (int index = 0; index < passes.size(); index++) {
            M2Skin.Section section = source.sections().get(index);
            List<M2Skin.Batch> own = List.copyOf(passes.get(index));
            Optional<M2Skin.Batch> showing =
                    own.stream().filter(pass -> opacity.peak(pass) > 0).findFirst();
            boolean chosen = geosets.contains(section.geoset());
            if (section.cornerCount() > 0) {
                String name = names.claim("Geoset" + section.geoset());
                M2Skin.Batch lowest = showing.orElse(own.isEmpty() ? NO_PASS : own.get(0));
                MeshPart mesh = mesh(name, source.triangles(section), lowest)
                        .visible(chosen && showing.isPresent())
                        .shownIn(clip -> chosen
                                && (clip < m2.sequences().size()
                                        ? own.stream().anyMatch(showingIn(clip)::contains)
                                        : showing.isPresent()))
                        .build();
                Map<M2Skin.Batch, MeshPart> looks = new LinkedHashMap<>();
                for (M2Skin.Batch pass : own.subList(0, everyPass ? Math.min(own.size(), MAX_PASSES) : 0)) {
                    looks.put(
                            pass,
                            pass.equals(lowest)
                                    ? mesh
                                    : mesh(name, source.triangles(section), pass)
                                            .build());
                }
                parts.add(new Part(mesh, section.geoset(), chosen, looks));
            }
        }
        return parts;
    }

    /** Kept, for it may read the sequence's file, and every part asks. */
    private Set<M2Skin.Batch> showingIn(int sequence) {
        return showingBySequence.computeIfAbsent(sequence, unread -> {
            Opacity during = Opacity.during(m2, sequence);
            return allPasses.stream().filter(pass -> during.peak(pass) > 0).collect(Collectors.toSet());
        });
    }

    private MeshPart.Builder mesh(String name, int[] triangles, M2Skin.Batch pass) {
        int[] used = new int[Math.min(triangles.length, local.length)];
        int count = 0;
        for (int corner = 0; corner < triangles.length; corner++) {
            int vertex = triangles[corner];
            if (local[vertex] == 0) {
                used[count++] = vertex;
                local[vertex] = count;
            }
            triangles[corner] = local[vertex] - 1;
        }
        Optional<M2Skin.Unit> unit = mainUnit(pass);
        int uvSet = unit.isPresent() && unit.get().uvSet() == 1 ? 1 : 0;
        M2Vertices vertices = m2.vertices();
        float[] positions = new float[3 * count];
        float[] normals = new float[3 * count];
        float[] uvs = new float[2 * count];
        int[] bones = new int[4 * count];
        float[] weights = new float[4 * count];
        for (int v = 0; v < count; v++) {
            int vertex = used[v];
            local[vertex] = 0;
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * v + axis] = scale * vertices.position(vertex, Bones.fileAxis(axis));
                normals[3 * v + axis] = orZero(vertices.normal(vertex, Bones.fileAxis(axis)));
            }
            uvs[2 * v] = orZero(vertices.uv(vertex, uvSet, 0));
            uvs[2 * v + 1] = orZero(vertices.uv(vertex, uvSet, 1));
            for (int i = 0; i < 4; i++) {
                bones[4 * v + i] = vertices.bone(vertex, i);
                weights[4 * v + i] = vertices.weight(vertex, i);
            }
        }
        return MeshPart.builder(name, positions, triangles, skin)
                .normals(normals)
                .uvs(uvs)
                .influences(4, bones, weights)
                .material(material(name, pass, unit.flatMap(this::texture)));
    }

    /** A reflection map has no coordinates, so it serves only where the pass has nothing else. */
    static Optional<M2Skin.Unit> mainUnit(M2Skin.Batch pass) {
        return pass.units().stream().min(Comparator.comparing(candidate -> candidate.uvSet() < 0));
    }

    private static float orZero(float value) {
        return Float.isFinite(value) ? value : 0;
    }

    private Optional<Texture> texture(M2Skin.Unit unit) {
        return unit.texture() >= 0 && unit.texture() < slots.size()
                ? slots.get(unit.texture()).texture()
                : Optional.empty();
    }

    private Material material(String name, M2Skin.Batch pass, Optional<Texture> texture) {
        boolean known = pass.material() >= 0 && pass.material() < m2.materials().size();
        M2Material state = known ? m2.materials().get(pass.material()) : new M2Material(0, 0);
        Material.Blend blend = switch (state.blend()) {
            case 0 -> Material.Blend.OPAQUE;
            case 1 -> Material.Blend.MASK;
            case 3, 4 -> Material.Blend.ADD;
            case 5, 6 -> Material.Blend.MULTIPLY;
            default -> Material.Blend.ALPHA;
        };
        // A hidden prop keeps full alpha, so that it can be seen once somebody switches it on.
        float alpha = opacity.peak(pass);
        return new Material(
                name,
                new Vector4f(opacity.tint(pass), alpha > 0 ? alpha : 1),
                new Vector3f(),
                0,
                1,
                texture.map(image -> Map.of(Material.Slot.COLOR, image)).orElse(Map.of()),
                blend,
                ALPHA_CUTOFF,
                (state.flags() & 0x4) != 0,
                (state.flags() & 0x1) != 0);
    }
}
