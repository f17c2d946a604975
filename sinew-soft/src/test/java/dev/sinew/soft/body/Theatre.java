package dev.sinew.soft.body;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.UvBaker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** An operation that uses every kind of state that a session holds, and is told by frame number alone. */
public final class Theatre {
    private static final SoftMaterial SOFT = new SoftMaterial(2e4, 0.4, 1000, 5);
    private static final Material SKIN = Material.matt("skin", 1, 1, 1);
    private static final Pose ARM = new Pose(new Skeleton(List.of(new Joint("arm", 0, -1, Transform.IDENTITY))));
    private static final int HEADER = 32;

    /** From this frame on the steps are a haptic loop's, and the tools slow, which keeps a long run cheap. */
    private static final int BRISK = 66;

    private Theatre() {}

    static SoftWorld world() {
        TetMesh slab = Shapes.jittered(Shapes.block(5, 2, 3, 0.04f), 0.004f, 3);
        SoftWorld world = new SoftWorld();
        SoftBody pad =
                world.add(new SoftBody(UvBaker.bake(slab, slab.boundary()).mesh(), SOFT));
        world.add(Collider.ground(-0.006f));
        SoftBody lump = world.add(new SoftBody(
                Shapes.block(2, 2, 2, 0.025f).transformed(new Matrix4f().translation(0.02f, 0.09f, 0.03f)), SOFT));
        world.add(Collider.capsule(at(0.17f, 0.11f, -0.02f), at(0.17f, 0.11f, 0.05f), 0.008f));
        world.add(Collider.mesh(Shapes.block(1, 1, 1, 0.03f).boundary(), at(0.05f, 0.02f, 0.125f), new Quaternionf())
                .setFriction(0.2f));
        pad.setSkin(FineSurface.of(slab.boundary(), SKIN));
        pad.pinWhere(point -> point.x() < 0.01f);
        pad.setTearStrain(0.6f);
        pad.grab(pad.pick(at(1, 0.05f, 0.1f), at(-1, 0, 0)).orElseThrow(), 0.03f)
                .limitForce(25);
        lump.setFriction(0.8f);
        new BoneBinding(lump, ARM, new Matrix4f()).attach(0, 26);
        world.link(pad.anchorAt(at(0.09f, 0.07f, 0.11f)), pad.anchorAt(at(0.14f, 0.07f, 0.11f)));
        world.link(lump.anchorAt(at(0.03f, 0.1f, 0.04f)), Anchor.fixed(at(0.03f, 0.3f, 0.04f)))
                .setStiffness(30);
        return world;
    }

    static void operate(SoftWorld world, int from, int to) {
        SoftBody pad = world.bodies().get(0);
        SoftBody lump = world.bodies().get(1);
        for (int frame = from; frame < to; frame++) {
            float swing = (float) StrictMath.sin(0.06 * Math.min(frame, BRISK) + 0.002 * Math.max(0, frame - BRISK));
            if (frame >= 20 && frame < 60) {
                float z = -0.005f + 0.0025f * (frame - 20);
                float next = -0.005f + 0.0025f * (frame - 19);
                pad.cut(Cut.blade(
                        at(0.11f, 0.2f, z), at(0.11f, 0.035f, z), at(0.11f, 0.2f, next), at(0.11f, 0.035f, next)));
            } else if (frame == 10 || frame == 75) {
                pad.drill(at(0.06f, 0.03f, -1), at(0.06f, frame * 0.0004f, 1), 0.004f);
            } else if (frame == 300) {
                pad.cut(Cut.plane(at(0.15f, 0, 0), at(1, 0.2f, 0)));
            }
            if (frame == 34) {
                lump.setMaterial(SOFT.withYoungsModulus(4e4));
            }
            world.step(frame < BRISK ? Bodies.FRAME : 0.001f);
            // These take effect in the next step, and so are pending when the world is saved.
            world.colliders()
                    .get(1)
                    .moveTo(at(0.17f, 0.095f - 0.015f * swing, 0.015f), new Quaternionf().rotationX(swing / 5));
            world.colliders().get(2).moveTo(at(0.05f, 0.02f, 0.125f - 0.01f * swing));
            pad.grabs().forEach(grab -> grab.moveTo(at(0.2f + 0.02f * swing, 0.05f, 0.1f)));
            lump.boneBindings().get(0).follow(ARM, new Matrix4f().translation(0, -0.02f * swing, 0));
        }
    }

    /** The file of a tiny world that has been cut, for fuzzing. */
    public static byte[] smallFile() throws IOException {
        SoftBody body = new SoftBody(Shapes.block(1, 1, 1, 0.1f), SOFT);
        body.setSkin(FineSurface.of(body.mesh().boundary(), SKIN));
        body.add(Collider.ground(0));
        body.add(Collider.sphere(at(0.05f, 0.11f, 0.05f), 0.011f));
        body.grab(body.pick(at(1, 0.05f, 0.04f), at(-1, 0, 0)).orElseThrow(), 0);
        body.link(body.anchorAt(at(0.01f, 0.05f, 0.04f)), Anchor.fixed(at(0, 1, 0)));
        new BoneBinding(body, ARM, new Matrix4f()).attach(0, 0);
        body.setTearStrain(2);
        body.cut(Cut.blade(
                at(0.04f, 0.2f, -0.01f), at(0.04f, 0.08f, -0.01f), at(0.04f, 0.2f, 0.05f), at(0.04f, 0.08f, 0.05f)));
        body.step(Bodies.FRAME);
        return bytes(body.world());
    }

    /** Gives an edited file the length and checksum that let its contents be read. */
    public static byte[] resealed(byte[] file) {
        byte[] sealed = file.clone();
        if (sealed.length >= HEADER) {
            CRC32 checksum = new CRC32();
            checksum.update(sealed, HEADER, sealed.length - HEADER);
            ByteBuffer.wrap(sealed)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(HEADER - 8, sealed.length - HEADER)
                    .putInt(HEADER - 4, (int) checksum.getValue());
        }
        return sealed;
    }

    static byte[] bytes(SoftWorld world) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SavedSession.of(world).write(out);
        return out.toByteArray();
    }

    private static Vector3f at(float x, float y, float z) {
        return new Vector3f(x, y, z);
    }
}
