package dev.sinew.rewind.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import dev.sinew.rewind.testing.Bodies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WallsTest {
    private static final int[] CUBE = {
        0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5
    };

    private static boolean isSolid(int x, int y, int z) {
        return Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z))) <= 3
                && Math.floorMod(x + 3 * y + 5 * z, 7) == 0;
    }

    @Test
    void theSameCubesAsTrianglesBoxesAndVoxelsStopRaysAndSpheresAlike() {
        List<Shape> boxes = new ArrayList<>();
        List<MeshPart> parts = new ArrayList<>();
        for (int cell = 0; cell < 343; cell++) {
            int[] at = {cell % 7 - 3, cell / 7 % 7 - 3, cell / 49 - 3};
            if (isSolid(at[0], at[1], at[2])) {
                boxes.add(new Shape.Box(new Point(2 * at[0] + 1, 2 * at[1] + 1, 2 * at[2] + 1), new Point(1, 1, 1)));
                float[] corners = new float[24];
                for (int i = 0; i < 24; i++) {
                    corners[i] = at[i % 3] + (((i / 3) >> (i % 3)) & 1) - (i % 3 == 1 ? 5 : 0);
                }
                parts.add(MeshPart.builder("cube" + cell, corners, CUBE, Skin.rigid(0))
                        .build());
            }
        }
        Skeleton lifted = new Skeleton(List.of(new Joint("level", 0, -1, Transform.translation(0, 5, 0))));
        Walls mesh = Walls.of(new Model("level", lifted, parts, List.of(), List.of()), 2);
        Walls shapes = Walls.of(boxes);
        Walls voxels = Walls.ofVoxels(2, WallsTest::isSolid);
        Random random = new Random(1);
        int stopped = 0;
        for (int i = 0; i < 2000; i++) {
            Ray ray = Ray.through(Bodies.point(random, 10), Bodies.point(random, 6), 12)
                    .withRadius(i % 2 * 0.3);
            double expected = shapes.distance(ray, 0);
            assertThat(Math.min(99, voxels.distance(ray, 0))).isCloseTo(Math.min(99, expected), within(1e-6));
            if (expected > 0) {
                assertThat(Math.min(99, mesh.distance(ray, 0))).isCloseTo(Math.min(99, expected), within(1e-6));
            }
            stopped += expected < 99 ? 1 : 0;
        }
        assertThat(stopped).isBetween(500, 1800);
    }

    @Test
    void aSkinnedModelStopsARayAtItsSkin() {
        Ray down = new Ray(new Point(0, 5, 0), new Point(0, -1, 0), 10);

        assertThat(Walls.of(Mannequin.create(), 1).distance(down, 0)).isCloseTo(3.2, within(0.02));
    }

    @Test
    void queriesRespectWallsTeamsCorpsesAndGroups() {
        Body ball = Bodies.statue(new Shape.Sphere(new Point(0, 1, 0), 0.3), 1, 0);
        History history = new History(5, 20);
        history.beginTick(0);
        history.record(0, new CharacterState(ball).setPosition(0, 0, 3));
        history.record(1, new CharacterState(ball).setPosition(0, 0, 1).setDead(true));
        history.record(2, new CharacterState(ball).setPosition(0, 0, 2).setTeam(7));
        history.record(3, new CharacterState(ball).setPosition(0, 0, 6));
        Rewinder rewinder = new Rewinder(history, Walls.ofVoxels(1, (x, y, z) -> z == 4 || y < 0));
        Ray ray = new Ray(new Point(0, 1, 0), new Point(0, 0, 1), 10);
        View view = View.at(0);

        assertThat(rewinder.traceAll(ray, view.filtered(Filter.ALL)).contacts())
                .extracting(Contact::character)
                .containsExactly(1, 2, 0);
        assertThat(rewinder.traceAll(ray, view).wall()).isEqualTo(4);
        assertThat(rewinder.traceAll(new Ray(ray.origin(), ray.direction(), 3), view)
                        .endsAtWall())
                .isFalse();
        assertThat(rewinder.trace(ray, view).character()).isEqualTo(2);
        assertThat(rewinder.trace(ray, view.filtered(Filter.LIVING.exceptTeam(7)))
                        .character())
                .isZero();
        assertThat(rewinder.trace(ray, view.filtered(Filter.ALL.exceptGroups("body"))))
                .isNull();
        assertThat(rewinder.overlap(Point.ZERO, 9, view))
                .extracting(Contact::character)
                .containsExactly(0, 2);
    }
}
