package dev.sinew.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.jme3.collision.CollisionResults;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.Ray;
import com.jme3.math.Triangle;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial.CullHint;
import com.jme3.scene.VertexBuffer;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.meshing.SampleBody;
import java.nio.FloatBuffer;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SoftBodyNodeTest {
    private static final SampleBody MELON = SampleBody.melon(800);

    private final SoftBody body = new SoftBody(MELON.mesh(), MELON.material());
    private final Material flesh = new Material(Scenes.ASSETS, Materials.UNSHADED);
    private final Node node = SinewSpatials.softBody(body, new Material(Scenes.ASSETS, Materials.UNSHADED), flesh);
    private final Geometry outside = (Geometry) node.getChild("Outside");
    private final Geometry inside = (Geometry) node.getChild("Inside");

    @Test
    void wholeBodyShowsOnlyItsSkin() {
        assertThat(inside.getCullHint()).isEqualTo(CullHint.Always);
        assertThat(volume(outside)).isCloseTo(restVolume(), withinPercentage(0.01));
    }

    @Test
    void everyCutLeavesAClosedSurfaceWithTheInsideMaterialOnIt() {
        Scenes.update(node, 0);
        var centre = node.getWorldBound().getCenter().clone();
        int faces = 0;
        for (int cut = 0; cut < 9; cut++) {
            Vector3f normal = new Vector3f().setComponent(cut % 3, 1);
            body.cut(Cut.plane(new Vector3f(centre.x, centre.y, centre.z).fma(0.06f * (cut / 3 - 1), normal), normal));
            Scenes.update(node, 0);
            assertThat(inside.getTriangleCount()).isGreaterThan(faces);
            faces = inside.getTriangleCount();
            assertThat(volume(outside) + volume(inside)).isCloseTo(restVolume(), withinPercentage(0.01));
            assertThat(inside.getMesh().getFloatBuffer(VertexBuffer.Type.TexCoord))
                    .isEqualTo(FloatBuffer.wrap(
                            body.surface().uvs(), 0, 2 * body.surface().vertexCount()));
        }
        assertThat(inside.getCullHint()).isNotEqualTo(CullHint.Always);
        assertThat(inside.getMaterial()).isSameAs(flesh);
    }

    @Test
    void eachRegionCanHaveItsOwnInsideMaterial() {
        int[] halves = IntStream.range(0, MELON.mesh().tetCount())
                .map(tet -> MELON.mesh().coordinate(MELON.mesh().corner(tet, 0), 0) > 0 ? 4 : 1)
                .toArray();
        SoftBody layered = new SoftBody(MELON.mesh().withRegions(halves), MELON.material());
        Material fat = flesh.clone();
        Node parts = SinewSpatials.softBody(layered, flesh, region -> region == 4 ? fat : flesh);
        layered.cut(Cut.plane(new Vector3f(0.12f, 0, 0), new Vector3f(1, 0, 0)));
        Scenes.update(parts, 0);
        Geometry wall = (Geometry) parts.getChild("Inside 4");
        assertThat(wall.getMaterial()).isSameAs(fat);
        assertThat(wall.getTriangleCount()).isPositive();
        assertThat(parts.getChild("Inside 1").getTriangleCount()).isZero();
        assertThat(volume((Geometry) parts.getChild("Outside")) + volume(wall))
                .isCloseTo(restVolume(), withinPercentage(0.01));
    }

    @Test
    void boundsAndRaysFollowAFallingBody() {
        Scenes.update(node, 0);
        Ray down = new Ray(node.getWorldBound().getCenter().add(0.01f, 5, 0.01f), new com.jme3.math.Vector3f(0, -1, 0));
        float before = distance(down);
        for (int tick = 0; tick < 30; tick++) {
            body.step(1 / 60f);
        }
        Scenes.update(node, 0);
        assertThat(distance(down) - before).isCloseTo(9.81f / 8, withinPercentage(3));
    }

    @Test
    void bodyWithNothingLeftDrawsNothing() {
        body.removeTets(IntStream.range(0, MELON.mesh().tetCount()).toArray());
        Scenes.update(node, 0);
        assertThat(node.getTriangleCount()).isZero();
        assertThat(outside.getCullHint()).isEqualTo(CullHint.Always);
    }

    private float distance(Ray ray) {
        CollisionResults hits = new CollisionResults();
        node.collideWith(ray, hits);
        return hits.getClosestCollision().getDistance();
    }

    private static double restVolume() {
        return IntStream.range(0, MELON.mesh().tetCount())
                .mapToDouble(tet -> Math.abs(MELON.mesh().signedVolume(tet)))
                .sum();
    }

    private static double volume(Geometry geometry) {
        double volume = 0;
        Triangle triangle = new Triangle();
        for (int index = 0; index < geometry.getTriangleCount(); index++) {
            geometry.getMesh().getTriangle(index, triangle);
            volume += triangle.get1().dot(triangle.get2().cross(triangle.get3())) / 6;
        }
        return volume;
    }
}
