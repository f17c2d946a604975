package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.core.testing.Garbage;
import dev.sinew.soft.Shapes;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LinkTest {
    /** Of a block. */
    private static final float WEIGHT = 9.81f;

    private final SoftWorld world = new SoftWorld();

    /** A cube of 0.1 m and 1 kg, centred on the y axis with its top at a height. */
    private SoftBody block(float top) {
        Matrix4f place = new Matrix4f().translation(-0.05f, top - 0.1f, -0.05f);
        return world.add(new SoftBody(Shapes.block(2, 2, 2, 0.05f).transformed(place), JELLY.withDamping(100)));
    }

    private Link hang(SoftBody body) {
        return world.link(Anchor.fixed(at(0, 0.2f, 0)), body.anchorAt(at(0, -0.01f, 0)));
    }

    private void run(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            world.step(FRAME);
        }
    }

    private double meanTension(Link link) {
        double sum = 0;
        for (int frame = 0; frame < 60; frame++) {
            world.step(FRAME);
            sum += link.tension();
        }
        return sum / 60;
    }

    @Test
    void eachLinkOfAChainBearsTheWeightBelowItAndStretchesByHookesLaw() {
        SoftBody upper = block(0);
        SoftBody lower = block(-0.2f);
        Link first = hang(upper);
        Link second = world.link(upper.anchorAt(at(0, -0.09f, 0)), lower.anchorAt(at(0, -0.21f, 0)))
                .setStiffness(2000);
        run(240);
        assertThat(meanTension(first)).isCloseTo(2 * WEIGHT, withinPercentage(2));
        assertThat(meanTension(second)).isCloseTo(WEIGHT, withinPercentage(2));
        Vector3f end = second.anchors().get(1).position(new Vector3f());
        assertThat(second.anchors().get(0).position(new Vector3f()).distance(end))
                .isCloseTo(0.12f + WEIGHT / 2000, within(3e-4f));
        assertThat(Garbage.bytes(10, () -> world.step(FRAME))).isZero();
    }

    @Test
    void threadThroughAnAnchorSharesTheWeightBetweenItsTwoRuns() {
        Anchor hook = Anchor.fixed(at(0, 0.2f, 0));
        Link link = world.link(hook, block(0).anchorAt(at(0, -0.01f, 0)), hook);
        run(60);
        assertThat(meanTension(link)).isCloseTo(WEIGHT / 2, withinPercentage(2));
    }

    @Test
    void slackLinkDoesNotPush() {
        SoftBody body = block(0);
        Link link = hang(body).setLength(1);
        run(12);
        assertThat(link.tension()).isZero();
        assertThat(body.measure().centreOfMass().y()).isCloseTo(-0.05f - 9.81f * 0.04f / 2, within(0.002f));
    }

    @Test
    void linkBreaksOnlyPastItsStrength() {
        Link link = hang(block(0));
        run(60);
        link.setStrength(1.2f * WEIGHT);
        run(10);
        assertThat(link.state()).isEqualTo(Link.State.HOLDING);
        link.setStrength(0.8f * WEIGHT);
        run(1);
        assertThat(link.state()).isEqualTo(Link.State.BROKEN);
        assertThat(world.links()).isEmpty();
    }

    @Test
    void linkKeepsItsSideOfACutUntilOneCrossesIt() {
        SoftBody body = block(0);
        Link link = hang(body);
        body.cut(Cut.plane(at(0, -0.03f, 0), at(0, 1, 0)));
        run(60);
        assertThat(meanTension(link)).isCloseTo(0.3 * WEIGHT, withinPercentage(3));
        body.cut(Cut.disc(at(0.1f, 0.1f, 0), at(0, 1, 0), 0.05f));
        assertThat(link.state()).isEqualTo(Link.State.HOLDING);
        body.cut(Cut.blade(
                at(-0.05f, 0.1f, -0.05f), at(-0.05f, 0.1f, 0.06f), at(0.05f, 0.1f, -0.05f), at(0.05f, 0.1f, 0.06f)));
        assertThat(link.state()).isEqualTo(Link.State.CUT);
        assertThat(link.tension()).isZero();
    }

    @Test
    void linkLetsGoWhenItsTissueIsDrilledAway() {
        SoftBody body = block(0);
        Link link = hang(body);
        body.drill(at(-1, -0.01f, 0), at(1, -0.01f, 0), 0.004f);
        assertThat(link.state()).isEqualTo(Link.State.CUT);
    }

    @Test
    void bodyThatLeavesAWorldTakesOnlyItsOwnLinks() {
        SoftBody upper = block(0);
        Link own = hang(upper);
        Link shared = world.link(upper.anchorAt(at(0, -0.09f, 0)), block(-0.2f).anchorAt(at(0, -0.21f, 0)));
        world.remove(upper);
        assertThat(shared.state()).isEqualTo(Link.State.RELEASED);
        assertThat(upper.links()).containsExactly(own);
        assertThatIllegalArgumentException().isThrownBy(() -> hang(upper)).withMessageContaining("not in this world");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> upper.anchorAt(at(0, 1, 0)))
                .withMessageContaining("no tissue");
    }

    /** A sheet of skin is slit for 50 mm, and stretched until the slit gapes. */
    @Test
    void fiveStitchesCloseATenMillimetreGap() {
        SoftBody skin = new SoftBody(Shapes.block(14, 1, 9, 0.005f), new SoftMaterial(3e4, 0.4, 1000, 60));
        skin.setGravity(new Vector3f());
        float middle = 0.0225f;
        skin.cut(Cut.blade(at(0.01f, 1, middle), at(0.01f, -1, middle), at(0.06f, 1, middle), at(0.06f, -1, middle)));
        List<Anchor[]> lips = new ArrayList<>();
        for (float x = 0.0125f; x < 0.058f; x += 0.0025f) {
            for (float y : new float[] {0.0005f, 0.0045f}) {
                lips.add(new Anchor[] {skin.anchorAt(at(x, y, middle - 2e-5f)), skin.anchorAt(at(x, y, middle + 2e-5f))
                });
            }
        }
        List<Anchor[]> bites = new ArrayList<>();
        for (float x = 0.017f; x < 0.054f; x += 0.009f) {
            bites.add(new Anchor[] {
                skin.anchorAt(at(x, 0.0025f, middle - 0.007f)), skin.anchorAt(at(x, 0.0025f, middle + 0.007f))
            });
        }
        for (int frame = 1; frame <= 40; frame++) {
            for (int particle = 0; particle < skin.mesh().particleCount(); particle++) {
                Vector3f rest = skin.mesh().position(particle, new Vector3f());
                if (Math.abs(rest.z - middle) > 0.022f) {
                    skin.pinTo(particle, rest.add(0, 0, Math.signum(rest.z - middle) * 2e-4f * Math.min(frame, 26)));
                }
            }
            skin.step(FRAME);
        }
        assertThat(lips.stream().mapToDouble(LinkTest::gap).max().orElseThrow()).isGreaterThan(0.01);

        List<Link> stitches = bites.stream().map(skin::link).toList();
        for (int frame = 0; frame < 60; frame++) {
            stitches.forEach(link -> link.setLength(Math.max(0.9f * link.restLength(), link.length() - 3e-4f)));
            skin.step(FRAME);
        }
        assertThat(stitches).hasSize(5).allMatch(link -> link.tension() > 0.05f);
        assertThat(lips.stream().map(LinkTest::gap))
                .allSatisfy(gap -> assertThat(gap).isBetween(-2e-4f, 5e-4f));
    }

    private static float gap(Anchor[] pair) {
        return pair[1].position(new Vector3f()).z - pair[0].position(new Vector3f()).z;
    }
}
