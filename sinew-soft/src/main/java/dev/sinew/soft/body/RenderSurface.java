package dev.sinew.soft.body;

import dev.sinew.core.mesh.Material;
import dev.sinew.soft.internal.cut.DrawnFaces;
import dev.sinew.soft.internal.skin.EmbeddedSkin;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The indexed triangles that show a body, as of the last call of {@link SoftBody#surface()}.
 *
 * <p>Triangles wind anticlockwise seen from outside. The first {@link #outsideTriangleCount()} are the mesh's own
 * boundary, for the outside material. The rest are the walls of cuts, region by region, for one inside material or for
 * one to each region. Vertices are in the same order, and none serves two of these groups. A mesh without UVs gets a
 * flat mapping on every face.
 *
 * <p>On a body with a {@linkplain SoftBody#setSkin skin}, the outside is that skin, material by material, and the walls
 * end where they meet it.
 *
 * <p>The arrays belong to this object, may be longer than their contents, and are replaced when the {@link #revision()}
 * changes. Read them on the body's thread and do not write to them.
 */
public final class RenderSurface {
    private final Tissue tissue;
    private final DrawnFaces faces;
    private final int[] regions;

    /** Where each group's triangles start, and then where the last group's end. */
    private final int[] firstOfGroup;

    private float[] positions = new float[0];
    private float[] normals = new float[0];
    private float[] uvs = new float[0];
    private int[] indices = new int[0];

    private int vertexCount;
    private int revision = -1;
    private float[] colors = new float[0];

    /** The skin as of the last update, and how many the body has had. */
    private @Nullable EmbeddedSkin skin;

    private int skins;

    RenderSurface(Tissue tissue) {
        this.tissue = tissue;
        regions = tissue.mesh.regions();
        faces = new DrawnFaces(tissue.topology, tissue.cutter.front, regions);
        firstOfGroup = new int[regions.length + 2];
    }

    /** Changes whenever the counts, the indices and the UVs do: after a cut, tear or removal. */
    public int revision() {
        return revision;
    }

    /** The number of vertices. */
    public int vertexCount() {
        return vertexCount;
    }

    /** The number of triangles, outside and inside. */
    public int triangleCount() {
        return firstOfGroup[firstOfGroup.length - 1];
    }

    /** The number of triangles with the outside material, which come first. */
    public int outsideTriangleCount() {
        return firstOfGroup[1];
    }

    /** The mesh's regions, in the order in which their walls come. */
    public int[] regions() {
        return regions.clone();
    }

    /** The materials of the body's skin, in the order of its triangles. Empty for a body without a skin. */
    public List<Material> skinMaterials() {
        return skin == null ? List.of() : skin.source.materials();
    }

    /** The first of the triangles that have one of the {@link #skinMaterials()}. */
    public int firstSkinTriangle(int material) {
        Objects.checkIndex(material, skinMaterials().size());
        return Objects.requireNonNull(skin).firstTriangle(material);
    }

    /** The number of triangles that have one of the {@link #skinMaterials()}. */
    public int skinTriangleCount(int material) {
        int first = firstSkinTriangle(material);
        return Objects.requireNonNull(skin).firstTriangle(material + 1) - first;
    }

    /** The first of the triangles that cuts have opened in one of the mesh's regions. */
    public int firstInsideTriangle(int region) {
        return firstOfGroup[group(region)];
    }

    /** The number of triangles that cuts have opened in one of the mesh's regions. */
    public int insideTriangleCount(int region) {
        return firstOfGroup[group(region) + 1] - firstInsideTriangle(region);
    }

    /** x, y, z of each vertex, in metres. */
    public float[] positions() {
        return positions;
    }

    /** x, y, z of each vertex's unit normal. */
    public float[] normals() {
        return normals;
    }

    /** u, v of each vertex, with (0, 0) at the bottom left of the texture. */
    public float[] uvs() {
        return uvs;
    }

    /** Linear red, green, blue and alpha of each vertex. Empty unless the body has a skin with such colours. */
    public float[] colors() {
        return colors;
    }

    /** Three vertices for each triangle. */
    public int[] triangles() {
        return indices;
    }

    void update() {
        if (tissue.skin != null) {
            show(tissue.skin);
            return;
        }
        int latest = tissue.topology.revision() + tissue.cutter.front.revision();
        if (revision != latest) {
            revision = latest;
            faces.update();
            for (int group = 1; group < firstOfGroup.length; group++) {
                firstOfGroup[group] = firstOfGroup[group - 1] + faces.triangleCount(group - 1);
            }
            if (indices.length < 3 * triangleCount()) {
                indices = new int[3 * (triangleCount() + triangleCount() / 2)];
            }
            setVertexCount(faces.vertexCount());
            faces.list(indices, uvs);
        }
        faces.pose(tissue.particles, positions, normals);
    }

    private void show(EmbeddedSkin worn) {
        skins += worn == skin ? 0 : 1;
        skin = worn;
        int latest = tissue.topology.revision() + tissue.cutter.front.revision() + skins;
        if (revision != latest) {
            revision = latest;
            worn.catchUp();
            for (int group = 1; group < firstOfGroup.length; group++) {
                firstOfGroup[group] = worn.firstTriangle(skinMaterials().size() + group - 1);
            }
            indices = worn.corners().toArray();
            setVertexCount(worn.vertexCount());
            colors = new float[worn.source.hasColors() ? 4 * vertexCount : 0];
            worn.paint(uvs, colors);
        }
        worn.place(tissue.particles, positions, normals);
    }

    private int group(int region) {
        return 1 + tissue.materials.index(region);
    }

    private void setVertexCount(int count) {
        vertexCount = count;
        if (positions.length < 3 * count) {
            int room = count + count / 2;
            positions = new float[3 * room];
            normals = new float[3 * room];
            uvs = new float[2 * room];
        }
    }
}
