package dev.sinew.fbx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.pose.Skinner;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** A file that has been read, and the questions that tests ask of it. */
record Opened(Model model, List<String> warnings) {
    /** In place of a time: no clip plays. */
    static final double REST = -1;

    static Opened of(byte[] file) {
        List<String> warnings = new ArrayList<>();
        return new Opened(
                new FbxFormat().read(ModelFile.of("test.fbx", file), ImportOptions.DEFAULT.withWarnings(warnings::add)),
                warnings);
    }

    /** Reads a scene in both encodings, which must agree. */
    static Opened of(SceneWriter scene) {
        Opened binary = of(scene.binary(7400, true));
        binary.assertSameAs(of(scene.text().getBytes(UTF_8)));
        return binary;
    }

    void assertSameAs(Opened other) {
        double time = model.clips().isEmpty() ? REST : 0.3;
        assertThat(other.model.skeleton().joints()).isEqualTo(model.skeleton().joints());
        assertThat(other.pose(time).hash()).isEqualTo(pose(time).hash());
        assertThat(other.vertices(time)).isEqualTo(vertices(time));
        assertThat(other.warnings).isEqualTo(warnings);
    }

    /** The pose at a time of the first clip, baked finely. */
    Pose pose(double seconds) {
        Pose pose = new Pose(model.skeleton());
        if (seconds != REST) {
            new Poser(model.skeleton())
                    .layer(model.baker().withTolerance(1e-5f).bake(model.curves(0)), (float) seconds, 1)
                    .into(pose);
        }
        return pose;
    }

    Matrix4f matrix(String joint, double seconds) {
        return pose(seconds).matrix(model.skeleton().jointIndex(joint), new Matrix4f());
    }

    Vector3f position(String joint, double seconds) {
        return matrix(joint, seconds).getTranslation(new Vector3f());
    }

    List<Vector3f> vertices(double seconds) {
        List<Vector3f> vertices = new ArrayList<>();
        for (MeshPart part : model.parts()) {
            float[] flat = new float[3 * part.vertexCount()];
            new Skinner(part).skin(pose(seconds), flat);
            for (int at = 0; at < flat.length; at += 3) {
                vertices.add(new Vector3f(flat[at], flat[at + 1], flat[at + 2]));
            }
        }
        return vertices;
    }

    static void assertNear(Vector3f got, double x, double y, double z) {
        assertThat(got.distance((float) x, (float) y, (float) z))
                .as("%s against (%s, %s, %s)", got, x, y, z)
                .isLessThan(2e-3f);
    }

    static void assertNear(Matrix4f got, Matrix4f wanted) {
        assertThat(got.equals(wanted, 2e-3f))
                .as("%n%s against%n%s", got, wanted)
                .isTrue();
    }

    static float radians(double degrees) {
        return (float) Math.toRadians(degrees);
    }
}
