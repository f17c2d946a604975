package dev.sinew.fbx;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.support.Budget;
import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a mesh part for each material of each node's mesh. */
final class SceneMeshes {
    private final FbxScene scene;
    private final JointTree tree;
    private final ShapeWeights shapes;
    private final Surfaces surfaces;
    private final WorkAllowance allowance;
    private final Omissions omissions;
    private final BindPoses binds;
    private final Map<SceneObject, MeshGeometry> geometries = new HashMap<>();

    /** A part that still lacks its morph targets. */
    private record Begun(MeshPart.Builder part, MeshGeometry.Patch patch) {}

    SceneMeshes(
            FbxScene scene,
            JointTree tree,
            ShapeWeights shapes,
            Surfaces surfaces,
            WorkAllowance allowance,
            Omissions omissions) {
        this.scene = scene;
        this.tree = tree;
        this.shapes = shapes;
        this.surfaces = surfaces;
        this.allowance = allowance;
        this.omissions = omissions;
        binds = new BindPoses(scene, tree);
    }

    List<MeshPart> parts() {
        List<MeshPart> parts = new ArrayList<>();
        for (SceneNode node : tree.nodes()) {
            SceneObject mesh = node.object.first(Kind.MESH);
            if (mesh == null) {
                if (node.object.first(Kind.CURVED_SURFACE) != null) {
                    omissions.add("NURBS and patch surfaces were left out; convert them to polygons", node.name());
                }
            } else if (mesh.first(Kind.SKIN) != null && geometries.containsKey(mesh)) {
                omissions.add("further instances of a skinned mesh were left out", node.name());
            } else {
                try {
                    parts.addAll(parts(node, mesh));
                } catch (IllegalArgumentException e) {
                    throw mesh.field().bad("cannot be used: " + e.getMessage());
                }
            }
        }
        return parts;
    }

    private List<MeshPart> parts(SceneNode node, SceneObject mesh) {
        MeshGeometry geometry = geometries.computeIfAbsent(
                mesh,
                m -> new MeshGeometry(
                        m.field(),
                        allowance,
                        array -> omissions.add(
                                "the array " + array + " does not cover every corner, which may look wrong",
                                node.name())));
        VertexSpace space = new VertexSpace(node.object, scene.space());
        SkinWeights weights = weights(node, mesh, geometry);
        Skin skin = weights == null ? Skin.rigid(tree.carrier(node.object)) : weights.skin();
        List<Link> materials = node.object.links(Kind.MATERIAL);
        List<int[]> groups = geometry.polygonsByMaterial(Math.max(materials.size(), 1));
        List<Begun> begun = new ArrayList<>();
        for (int index = 0; index < groups.size(); index++) {
            Surfaces.Surface surface = materials.isEmpty()
                    ? Surfaces.PLAIN
                    : surfaces.of(materials.get(index).object());
            CornerValues uvs = geometry.uvs(surface.uvSet());
            MeshGeometry.Patch patch = geometry.patch(groups.get(index), uvs);
            if (patch.triangles.length > 0) {
                allowance.hold(mesh.field(), 4 * Budget.OBJECT + 14L * patch.points.length);
                float[] positions = space.positions(Polygons.gather(geometry.polygons.points, patch.points));
                MeshPart.Builder part = MeshPart.builder(node.name(), positions, space.triangles(patch.triangles), skin)
                        .normals(space.normals(geometry.normals.gather(patch.corners)))
                        .uvs(surface.place(uvs.gather(patch.corners)))
                        .colors(geometry.colors.gather(patch.corners))
                        .material(surface.material())
                        .visible(node.visible);
                if (weights != null) {
                    weights.addTo(part, patch.points);
                }
                begun.add(new Begun(part, patch));
            }
        }
        if (begun.isEmpty()) {
            omissions.add("meshes with no faces were left out", node.name());
        }
        if (mesh.first(Kind.VERTEX_CACHE) != null) {
            omissions.add("vertex caches are not played", node.name());
        }
        addMorphTargets(begun, mesh, geometry, space);
        return begun.stream().map(next -> next.part.build()).toList();
    }

    private @Nullable SkinWeights weights(SceneNode node, SceneObject mesh, MeshGeometry geometry) {
        SceneObject skin = mesh.first(Kind.SKIN);
        if (skin == null) {
            return null;
        }
        String method = skin.field().child("SkinningType").text(0);
        if (method.equals("DualQuaternion") || method.equals("Blend")) {
            omissions.add("dual-quaternion skins are drawn as linear ones", node.name());
        }
        if (mesh.links(Kind.SKIN).size() > 1) {
            omissions.add("only the first skin of a mesh is used", node.name());
        }
        return new SkinWeights(skin, node.object, geometry.polygons.pointCount(), binds, tree, allowance);
    }

    private void addMorphTargets(List<Begun> parts, SceneObject mesh, MeshGeometry geometry, VertexSpace space) {
        addMorphTargets(parts, shapes.stops(mesh), new float[0], geometry, space);
        for (Link deformer : mesh.links(Kind.BLEND_SHAPE)) {
            allowance.work(mesh.field(), Budget.OBJECT);
            for (Link link : deformer.object().links(Kind.BLEND_CHANNEL)) {
                FbxField channel = link.object().field();
                allowance.work(channel, Budget.OBJECT);
                float[] percents = scene.isFromBlender()
                        ? channel.child("FullWeights").array(allowance).floats()
                        : new float[0];
                addMorphTargets(parts, shapes.stops(link.object()), percents, geometry, space);
            }
        }
    }

    private void addMorphTargets(
            List<Begun> parts,
            List<ShapeWeights.Stop> stops,
            float[] percents,
            MeshGeometry geometry,
            VertexSpace space) {
        for (ShapeWeights.Stop stop : stops) {
            ShapeOffsets offsets = new ShapeOffsets(stop, percents, geometry.polygons.pointCount(), allowance);
            parts.forEach(next -> offsets.addTo(next.part, next.patch.points, !geometry.normals.isEmpty(), space));
        }
    }
}
