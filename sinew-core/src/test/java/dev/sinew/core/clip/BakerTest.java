package dev.sinew.core.clip;

import static dev.sinew.core.testing.Points.assertAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.clip.Channel.Kind;
import dev.sinew.core.clip.Curve.Interpolation;
import dev.sinew.core.internal.kernel.Ranges;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.pose.LocalPose;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.testing.ReferencePose;
import dev.sinew.core.testing.Rigs;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class BakerTest {
    private final Skeleton arm = Rigs.chain("shoulder", "elbow", "hand");

    private static Pose at(Skeleton skeleton, Clip clip, float seconds) {
        Pose pose = new Pose(skeleton);
        new Poser(skeleton).layer(clip, seconds, 1).into(pose);
        return pose;
    }

    @Property(tries = 30, seed = "3")
    void theErrorStaysWithinTheToleranceAtAnyTime(
            @ForAll @IntRange(min = 1, max = 50) int joints, @ForAll boolean tight, @ForAll long seed) {
        Random random = new Random(seed);
        Skeleton skeleton = Rigs.skeleton(random, joints, false);
        ClipCurves curves = Rigs.curves(random, skeleton);
        float tolerance = tight ? 3e-5f : Baker.DEFAULT_TOLERANCE;
        Clip clip = new Baker(skeleton, 2).withTolerance(tolerance).bake(curves);
        for (int n = 0; n < 100; n++) {
            float seconds = n <= 10 ? n / 10f : random.nextFloat();
            assertThat(new ReferencePose(skeleton, curves, seconds).distance(at(skeleton, clip, seconds), 0.1))
                    .isLessThan(2 * tolerance);
        }
    }

    @Property(tries = 20, seed = "4")
    void theRangesHoldEveryLocalTransform(@ForAll long seed) {
        Random random = new Random(seed);
        Skeleton skeleton = Rigs.skeleton(random, 20, false);
        Clip clip = new Baker(skeleton, 2).bake(Rigs.curves(random, skeleton));
        LocalPose pose = new LocalPose(skeleton);
        new Poser(skeleton).layer(clip, random.nextFloat(), 1).into(pose);
        Vector3f min = new Vector3f();
        Vector3f max = new Vector3f();
        for (int j = 0; j < 20; j++) {
            Ranges.translation(clip, j, min, max);
            assertThat(pose.translation(j, new Vector3f()).max(min).min(max))
                    .isEqualTo(pose.translation(j, new Vector3f()));
            Ranges.scale(clip, j, min, max);
            assertThat(pose.scale(j, new Vector3f()).max(min).min(max)).isEqualTo(pose.scale(j, new Vector3f()));
        }
    }

    @Test
    void aStepIsSharpAndTakesEffectAtItsTime() {
        Curve steps =
                new Curve(Interpolation.STEP, 3, new float[] {0, 0.3f, 1}, new float[] {0, 0, 0, 5, 0, 0, 9, 0, 0});
        Clip clip = Rigs.bake(arm, 1, new Channel(0, Kind.TRANSLATION, steps));
        assertAt(at(arm, clip, Math.nextDown(0.3f)), 0, 0, 0, 0);
        assertAt(at(arm, clip, 0.3f), 0, 5, 0, 0);
        assertAt(at(arm, clip, Math.nextDown(1f)), 0, 5, 0, 0);
        assertAt(at(arm, clip, 1), 0, 9, 0, 0);
    }

    @Test
    void aZeroLengthClipIsAPose() {
        assertAt(at(arm, Rigs.bake(arm, 0, Rigs.turned(0, Math.PI / 2)), 7), 2, -2, 0, 0);
    }

    @Test
    void timeClampsToTheClip() {
        Clip clip = Rigs.bake(arm, 1, Rigs.moving(0, 1, 0, 0, 3, 0, 0, 100, 0, 0));
        assertAt(at(arm, clip, -4), 0, 1, 0, 0);
        assertAt(at(arm, clip, 4), 0, 3, 0, 0);
    }

    @Test
    void keysOnAStraightLineCostNothing() {
        float[] line = new float[3 * 5001];
        for (int k = 0; k <= 5000; k++) {
            line[3 * k] = k / 5000f;
        }
        Baker baker = new Baker(arm, 1);
        assertThat(baker.bake(Rigs.curves(5000, Rigs.moving(0, line))).bytes())
                .isEqualTo(baker.bake(Rigs.curves(1, Rigs.moving(0, 0, 0, 0, 1, 0, 0)))
                        .bytes());
    }

    @Test
    void aSpinOfManyTurnsKeepsItsSpeed() {
        float[] times = new float[13];
        float[] keys = new float[4 * times.length];
        for (int k = 0; k < times.length; k++) {
            times[k] = k;
            // Each key in the hemisphere of w >= 0, as many exporters write them.
            float sign = Math.cos(1.4 * k) < 0 ? -1 : 1;
            keys[4 * k + 2] = sign * (float) Math.sin(1.4 * k);
            keys[4 * k + 3] = sign * (float) Math.cos(1.4 * k);
        }
        Clip clip = Rigs.bake(arm, 12, new Channel(0, Kind.ROTATION, new Curve(Interpolation.SLERP, 4, times, keys)));
        for (float t = 0.1f; t < 12; t += 0.37f) {
            assertAt(at(arm, clip, t), 1, -Math.sin(2.8 * t), Math.cos(2.8 * t), 0);
        }
    }

    @Test
    void verticesFarFromTheirJointStayWithinTheTolerance() {
        Skeleton hub = Rigs.chain("hub");
        MeshPart blade = MeshPart.builder("blade", new float[] {0, 0, 0, 10, 0, 0}, new int[0], Skin.rigid(0))
                .build();
        Curve quarter = new Curve(Interpolation.SLERP, 4, new float[] {0, 1}, new float[] {0, 0, 0, 1, 0, 0, 1, 1});
        Clip clip = new Baker(hub, List.of(blade)).bake(Rigs.curves(1, new Channel(0, Kind.ROTATION, quarter)));
        for (float t = 0; t < 1; t += 0.01f) {
            Vector3d tip = new Vector3d(at(hub, clip, t).transformPoint(0, 10, 0, 0, new Vector3f()));
            assertThat(tip.distance(10 * Math.cos(t * Math.PI / 2), 10 * Math.sin(t * Math.PI / 2), 0))
                    .isLessThan(10 * Baker.DEFAULT_TOLERANCE);
        }
    }

    @Test
    void consecutiveSpansFireEachEventOncePerPass() {
        Clip clip = new Baker(arm, 1)
                .bake(Rigs.curves(0.7f).withEvents(List.of(new ClipEvent("end", 0.7f), new ClipEvent("start", 0))));
        List<String> looped = new ArrayList<>();
        List<String> once = new ArrayList<>();
        for (int tick = 0; tick < 20; tick++) {
            clip.eventsBetween(tick * 0.1, (tick + 1) * 0.1, true, event -> looped.add(event.name()));
            clip.eventsBetween(tick * 0.1, (tick + 1) * 0.1, false, event -> once.add(event.name()));
        }
        assertThat(looped).containsExactly("start", "end", "start", "end", "start");
        assertThat(once).containsExactly("start", "end");
    }

    @Test
    void aChannelForAJointThatIsNotThereIsRefused() {
        assertThatThrownBy(() -> Rigs.bake(arm, 1, Rigs.turned(3, 1)))
                .hasMessage("joint 3 is out of range: there are 3");
    }

    @Test
    void aCubicThatSwingsRoundBetweenKeysOfOppositeSignKeepsTheTolerance() {
        // Exporters flip a key's sign, so the spline passes close to zero and the joint spins within a millisecond.
        float[] keys = {0, 0, 0, 0, 0, 0, 0.05f, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.05f, -1, 0, 0, 0, 0};
        Curve curve = new Curve(Curve.Interpolation.CUBIC, 4, new float[] {0, 1 / 30f}, keys);
        Skeleton arm = Rigs.chain("shoulder", "hand");
        Clip clip = new Baker(arm, 1).bake(Rigs.curves(1 / 30f, new Channel(0, Channel.Kind.ROTATION, curve)));
        Pose pose = new Pose(arm);
        float[] q = new float[4];

        for (float time = 0.015f; time < 0.018f; time += 1e-4f) {
            curve.sample(time, q, 0);
            new Poser(arm).layer(clip, time, 1).into(pose);
            Vector3f wanted = new Quaternionf(q[0], q[1], q[2], q[3]).transform(new Vector3f(0, 1, 0));
            assertThat(pose.position(1, new Vector3f()).distance(wanted)).isLessThan(1e-3f);
        }
    }
}
