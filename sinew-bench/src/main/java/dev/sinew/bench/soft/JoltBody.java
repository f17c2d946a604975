package dev.sinew.bench.soft;

import com.github.stephengold.joltjni.Body;
import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.Edge;
import com.github.stephengold.joltjni.Face;
import com.github.stephengold.joltjni.Float3;
import com.github.stephengold.joltjni.JobSystem;
import com.github.stephengold.joltjni.JobSystemSingleThreaded;
import com.github.stephengold.joltjni.Jolt;
import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Plane;
import com.github.stephengold.joltjni.PlaneShape;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.SoftBodyCreationSettings;
import com.github.stephengold.joltjni.SoftBodyMotionProperties;
import com.github.stephengold.joltjni.SoftBodySharedSettings;
import com.github.stephengold.joltjni.TempAllocator;
import com.github.stephengold.joltjni.TempAllocatorImpl;
import com.github.stephengold.joltjni.Vertex;
import com.github.stephengold.joltjni.Volume;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.mesh.TetMesh;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3f;

/** A mesh in Jolt, resting on the ground: rigid edge and volume constraints, Sinew's masses, and one thread. */
final class JoltBody {
    private static final int SUBSTEPS = 10;

    static {
        try (InputStream library =
                Jolt.class.getResourceAsStream("/linux/x86-64/com/github/stephengold/libjoltjni.so")) {
            Path file = Files.createTempFile("joltjni", ".so");
            Files.copy(Objects.requireNonNull(library), file, StandardCopyOption.REPLACE_EXISTING);
            System.load(file.toString());
            Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Jolt.registerDefaultAllocator();
        Jolt.installDefaultTraceCallback();
        Jolt.newFactory();
        Jolt.registerTypes();
    }

    private final PhysicsSystem system = new PhysicsSystem();
    private final TempAllocator allocator = new TempAllocatorImpl(64 << 20);
    private final JobSystem jobs = new JobSystemSingleThreaded(Jolt.cMaxPhysicsJobs);
    private final Body body;

    /** Takes the mesh and the masses of a body at rest. */
    JoltBody(SoftBody twin) {
        system.init(
                8, 0, 64, 64, new MapObj2Bp(2, 2).add(0, 0).add(1, 1), new ObjVsBpFilter(2, 2), new ObjVsObjFilter(2));
        PlaneShape ground =
                new PlaneShape(new Plane(0, 1, 0, -twin.mesh().bounds().min().y()));
        BodyCreationSettings floor = new BodyCreationSettings(ground, new RVec3(), new Quat(), EMotionType.Static, 0);
        floor.setFriction(0.5f);
        system.getBodyInterface().createAndAddBody(floor, EActivation.DontActivate);
        body = system.getBodyInterface()
                .createSoftBody(new SoftBodyCreationSettings(constraints(twin), new RVec3(), new Quat(), 1)
                        .setNumIterations(SUBSTEPS)
                        .setFriction(0.5f)
                        .setAllowSleeping(false));
        system.getBodyInterface().addBody(body.getId(), EActivation.Activate);
    }

    void step() {
        system.update(Engine.FRAME, 1, allocator, jobs);
    }

    /** Puts the twin's particles where Jolt's are, so that both are measured by one piece of code. */
    void copyTo(SoftBody twin) {
        FloatBuffer points = Jolt.newDirectFloatBuffer(3 * twin.particleCount());
        ((SoftBodyMotionProperties) body.getMotionProperties())
                .putVertexLocations(body.getCenterOfMassPosition(), points);
        for (int p = 0; p < twin.particleCount(); p++) {
            twin.setPosition(p, new Vector3f(points.get(3 * p), points.get(3 * p + 1), points.get(3 * p + 2)));
        }
    }

    private static SoftBodySharedSettings constraints(SoftBody twin) {
        TetMesh mesh = twin.mesh();
        SoftBodySharedSettings settings = new SoftBodySharedSettings();
        Vertex vertex = new Vertex();
        for (int p = 0; p < mesh.particleCount(); p++) {
            vertex.setPosition(new Float3(mesh.coordinate(p, 0), mesh.coordinate(p, 1), mesh.coordinate(p, 2)));
            vertex.setInvMass(twin.mass(p) > 0 ? 1 / twin.mass(p) : 0);
            settings.addVertex(vertex);
        }
        Set<Long> seen = new HashSet<>();
        Volume volume = new Volume();
        Edge edge = new Edge();
        Face face = new Face();
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            for (int i = 0; i < 4; i++) {
                int a = mesh.corner(tet, i);
                volume.setVertex(i, a);
                for (int j = 0; j < i; j++) {
                    int b = mesh.corner(tet, j);
                    if (seen.add((long) Math.min(a, b) * mesh.particleCount() + Math.max(a, b))) {
                        edge.setVertex(0, a);
                        edge.setVertex(1, b);
                        settings.addEdgeConstraint(edge);
                    }
                }
                if (mesh.neighbour(4 * tet + i) < 0) {
                    for (int corner = 0; corner < 3; corner++) {
                        face.setVertex(corner, mesh.faceCorner(4 * tet + i, corner));
                    }
                    settings.addFace(face);
                }
            }
            settings.addVolumeConstraint(volume);
        }
        settings.calculateEdgeLengths();
        settings.calculateVolumeConstraintVolumes();
        settings.optimize();
        return settings;
    }
}
