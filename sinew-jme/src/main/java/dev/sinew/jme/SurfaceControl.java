package dev.sinew.jme;

import com.jme3.export.JmeExporter;
import com.jme3.material.Material;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial.CullHint;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.control.AbstractControl;
import com.jme3.util.BufferUtils;
import com.jme3.util.clone.Cloner;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;

/** Copies a soft body's surface to geometries that share their vertices. */
final class SurfaceControl extends AbstractControl {
    /** The walls of cuts in some regions that follow each other. */
    @SuppressWarnings("ArrayRecordComponent")
    record Walls(String name, Material material, int... regions) {}

    private final SoftBody body;
    private final List<Walls> walls;
    private Geometry outside = new Geometry("Outside", new Mesh());
    private Geometry[] insides;
    private int revision;

    private SurfaceControl(SoftBody body, List<Walls> walls) {
        this.body = body;
        this.walls = walls;
        insides = walls.stream()
                .map(own -> new Geometry(own.name, new Mesh(), own.material))
                .toArray(Geometry[]::new);
        for (VertexBuffer.Type type : new VertexBuffer.Type[] {
            VertexBuffer.Type.Position, VertexBuffer.Type.Normal, VertexBuffer.Type.TexCoord
        }) {
            outside.getMesh()
                    .setBuffer(type, type == VertexBuffer.Type.TexCoord ? 2 : 3, BufferUtils.createFloatBuffer(0));
            outside.getMesh().getBuffer(type).setUsage(VertexBuffer.Usage.Stream);
            for (Geometry inside : insides) {
                inside.getMesh().setBuffer(outside.getMesh().getBuffer(type));
            }
        }
        outside.getMesh().setBuffer(VertexBuffer.Type.Index, 3, new int[0]);
        for (Geometry inside : insides) {
            inside.getMesh().setBuffer(VertexBuffer.Type.Index, 3, new int[0]);
        }
        copy(body.surface(), true);
    }

    static Node node(SoftBody body, Material outside, List<Walls> walls) {
        SurfaceControl control = new SurfaceControl(body, walls);
        control.outside.setMaterial(outside);
        Node node = new Node("Soft body");
        node.attachChild(control.outside);
        for (Geometry inside : control.insides) {
            node.attachChild(inside);
        }
        node.addControl(control);
        return node;
    }

    @Override
    protected void controlUpdate(float seconds) {
        RenderSurface surface = body.surface();
        copy(surface, surface.revision() != revision);
    }

    private void copy(RenderSurface surface, boolean cut) {
        fill(VertexBuffer.Type.Position, surface.positions(), 3 * surface.vertexCount());
        fill(VertexBuffer.Type.Normal, surface.normals(), 3 * surface.vertexCount());
        if (cut) {
            revision = surface.revision();
            fill(VertexBuffer.Type.TexCoord, surface.uvs(), 2 * surface.vertexCount());
            index(outside, surface.triangles(), 0, surface.outsideTriangleCount());
            for (int i = 0; i < insides.length; i++) {
                int[] regions = walls.get(i).regions;
                int last = regions[regions.length - 1];
                int end = surface.firstInsideTriangle(last) + surface.insideTriangleCount(last);
                index(insides[i], surface.triangles(), surface.firstInsideTriangle(regions[0]), end);
            }
        }
        refresh(outside);
        for (Geometry inside : insides) {
            refresh(inside);
        }
    }

    private void fill(VertexBuffer.Type type, float[] values, int count) {
        VertexBuffer buffer = outside.getMesh().getBuffer(type);
        FloatBuffer data = (FloatBuffer) buffer.getData();
        if (data.capacity() < count) {
            data = BufferUtils.createFloatBuffer(values.length);
        }
        buffer.updateData(data.clear().put(values, 0, count).flip());
    }

    private static void index(Geometry geometry, int[] indices, int from, int to) {
        IntBuffer data = (IntBuffer)
                geometry.getMesh().getBuffer(VertexBuffer.Type.Index).getData();
        if (data.capacity() < 3 * (to - from)) {
            data = BufferUtils.createIntBuffer(indices.length);
        }
        geometry.getMesh()
                .setBuffer(
                        VertexBuffer.Type.Index,
                        3,
                        data.clear().put(indices, 3 * from, 3 * (to - from)).flip());
        geometry.setCullHint(from == to ? CullHint.Always : CullHint.Inherit);
    }

    private static void refresh(Geometry geometry) {
        geometry.updateModelBound();
        // jMonkeyEngine builds a tree for the first ray, and would keep testing that shape.
        geometry.getMesh().clearCollisionData();
    }

    @Override
    protected void controlRender(RenderManager renderer, ViewPort view) {}

    @Override
    public void cloneFields(Cloner cloner, Object original) {
        super.cloneFields(cloner, original);
        outside = cloner.clone(outside);
        insides = cloner.clone(insides);
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        throw new IOException("A soft body cannot be saved with a scene. Detach its node first.");
    }
}
