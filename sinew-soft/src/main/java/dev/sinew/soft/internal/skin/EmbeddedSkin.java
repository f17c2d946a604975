package dev.sinew.soft.internal.skin;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.cut.IntSet;
import dev.sinew.soft.internal.cut.Topology;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A skin on a body, with the walls of its cuts, as indexed triangles. They are a function of the skin and the cuts
 * alone, and are in <em>groups</em>: one for each of the skin's materials, then one for each region's inside.
 */
public final class EmbeddedSkin {
    private static final SkinVertex[] NOTHING = {};

    public final FineSurface source;

    private final Embedding embedding;
    private final Wounds wounds;
    private final Tets tets;
    private final int[] regions;

    /** The solver's tets that have changed since the last {@link #catchUp}. */
    private final IntSet stale = new IntSet();

    /** Three vertices for each triangle drawn: by triangle of the skin, and by mesh tet. */
    private final SkinVertex[][] skinOf;

    private final SkinVertex[][] wallsOf;
    private final List<SkinVertex> vertices = new ArrayList<>();
    private final IntList corners = new IntList();
    private final int[] firstOfGroup;
    private final Vec[] scratch = {new Vec(), new Vec(), new Vec(), new Vec(), new Vec()};
    private int revision;

    /** Embeds the skin in the mesh at rest, whatever has happened to the body since. */
    public EmbeddedSkin(FineSurface source, TetMesh mesh, IntPredicate hasShape, Topology topology, Tets tets) {
        this.source = source;
        this.tets = tets;
        embedding = new Embedding(mesh, hasShape, source);
        wounds = new Wounds(embedding, topology, tets);
        regions = mesh.regions();
        firstOfGroup = new int[source.materials().size() + regions.length + 1];
        skinOf = new SkinVertex[embedding.triangles.count()][];
        Arrays.setAll(skinOf, triangle -> Arrays.copyOfRange(embedding.vertexAt, 3 * triangle, 3 * triangle + 3));
        wallsOf = new SkinVertex[mesh.tetCount()][];
        Arrays.fill(wallsOf, NOTHING);
        IntStream.range(0, mesh.tetCount()).filter(hasShape).forEach(stale::add);
        topology.watch(stale::add);
    }

    /** Clips what cuts have touched, and numbers the triangles and vertices again. */
    public void catchUp() {
        IntSet meshTets = new IntSet();
        IntSet triangles = new IntSet();
        for (int i = 0; i < stale.size(); i++) {
            int meshTet = tets.origin(stale.get(i));
            if (meshTets.add(meshTet) && wounds.isWounded(meshTet)) {
                wallsOf[meshTet] = wounds.walls(meshTet);
                IntStream.of(embedding.triangles(meshTet)).forEach(triangles::add);
            }
        }
        stale.clear();
        for (int i = 0; i < triangles.size(); i++) {
            skinOf[triangles.get(i)] = wounds.lips(triangles.get(i));
        }
        number();
    }

    private void number() {
        revision++;
        vertices.clear();
        corners.clear();
        int materials = source.materials().size();
        int triangle = 0;
        for (int group = 0; group < materials; group++) {
            for (; triangle < skinOf.length && embedding.triangles.material(triangle) == group; triangle++) {
                append(skinOf[triangle]);
            }
            firstOfGroup[group + 1] = corners.size() / 3;
        }
        for (int region = 0; region < regions.length; region++) {
            for (int tet = 0; tet < wallsOf.length; tet++) {
                if (wallsOf[tet].length > 0 && embedding.mesh.region(tet) == regions[region]) {
                    append(wallsOf[tet]);
                }
            }
            firstOfGroup[materials + region + 1] = corners.size() / 3;
        }
    }

    private void append(SkinVertex[] triangles) {
        for (SkinVertex vertex : triangles) {
            if (vertex.numberedIn != revision) {
                vertex.numberedIn = revision;
                vertex.number = vertices.size();
                vertices.add(vertex);
            }
            corners.add(vertex.number);
        }
    }

    /** Where a group's triangles start or, for one past the last group, where they all end. */
    public int firstTriangle(int group) {
        return firstOfGroup[group];
    }

    public int vertexCount() {
        return vertices.size();
    }

    /** Three vertices for each triangle. */
    public IntList corners() {
        return corners;
    }

    /** Writes what does not move. The colours are left out if the skin has none. */
    public void paint(float[] uvs, float[] colors) {
        for (SkinVertex vertex : vertices) {
            System.arraycopy(vertex.row, SkinVertex.UV, uvs, 2 * vertex.number, 2);
            if (source.hasColors()) {
                System.arraycopy(vertex.row, SkinVertex.COLOR, colors, 4 * vertex.number, 4);
            }
        }
    }

    /** Writes where each vertex is now, and how it faces. Makes no garbage. */
    public void place(Particles particles, float[] positions, float[] normals) {
        for (int i = 0; i < vertices.size(); i++) {
            vertices.get(i).place(tets, particles, scratch, positions, normals);
        }
    }
}
