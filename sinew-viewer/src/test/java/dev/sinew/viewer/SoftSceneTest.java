package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.soft.meshing.SampleBody;
import dev.sinew.viewer.internal.soft.SoftScene;
import dev.sinew.viewer.internal.soft.Specimen;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoftSceneTest {
    private static final SampleBody MELON = SampleBody.melon(600);
    private static final String EYE = "'eye':[0,0.12,2],";

    private static FakePage open() {
        return new FakePage(() -> new SoftScene(new Specimen("melon", MELON.mesh(), MELON.material(), null, null)));
    }

    private static int insideFaces(FakePage page) {
        return page.last("surface").at("/triangles/length").asInt() / 3
                - page.last("surface").path("outsideTriangles").asInt();
    }

    private static double highest(FakePage page, int axis) {
        float[] positions = page.floats("frame", "/positions");
        return IntStream.range(0, positions.length / 3)
                .mapToDouble(vertex -> positions[3 * vertex + axis])
                .max()
                .orElseThrow();
    }

    @Test
    void strokeAcrossTheBodyPartsItKeepingItsMassAndResetJoinsIt() {
        try (FakePage page = open()) {
            double mass = page.frame(0).path("mass").asDouble();
            double end = highest(page, 0);
            page.send("cut", EYE + "'from':[0,0.5,-1],'to':[0,-0.5,-1]");
            page.play(1);
            assertThat(page.last("surface").path("pieces").asInt()).isEqualTo(2);
            assertThat(insideFaces(page)).isPositive();
            assertThat(page.last("frame").path("mass").asDouble()).isCloseTo(mass, within(1e-4));
            assertThat(highest(page, 0))
                    .as("the half has moved off, but not far")
                    .isBetween(end + 0.01, 3 * end);

            page.send("reset", "");
            page.frame(0);
            assertThat(insideFaces(page)).isZero();
            assertThat(highest(page, 0)).isEqualTo(end);
        }
    }

    @Test
    void strokeBesideTheBodyOrOfNoLengthSaysThatItCutNothing() {
        try (FakePage page = open()) {
            page.send("cut", EYE + "'from':[0.5,0.5,-1],'to':[0.5,-0.5,-1]");
            page.send("cut", EYE + "'from':[0,0,-1],'to':[0,0,-1]");
            page.frame(0);
            assertThat(page.notices).hasSize(2).allMatch(notice -> notice.contains("cut nothing"));
            assertThat(insideFaces(page)).isZero();
        }
    }

    @Test
    void bodyFollowsTheHandAndFallsWhenLetGo() {
        try (FakePage page = open()) {
            page.send("grab", EYE + "'direction':[0,0,-1]");
            page.send("drag", EYE + "'direction':[0,0.5,-1]");
            page.play(1);
            assertThat(highest(page, 1)).isGreaterThan(0.8);
            page.send("release", "");
            page.play(2);
            assertThat(highest(page, 1)).isLessThan(0.45);
        }
    }

    @Test
    void softerBodySagsLowerAndStaysSoThroughAReset() {
        try (FakePage page = open()) {
            page.play(1);
            double firm = highest(page, 1);
            page.send("stiffness", "'pascals':4000");
            page.send("reset", "");
            page.play(1);
            assertThat(highest(page, 1)).isLessThan(firm - 0.01);
        }
    }
}
