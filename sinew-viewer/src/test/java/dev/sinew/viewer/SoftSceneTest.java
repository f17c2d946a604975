package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.soft.body.SavedSession;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import dev.sinew.soft.meshing.TetMesher;
import dev.sinew.viewer.internal.soft.Setup;
import dev.sinew.viewer.internal.soft.SoftScene;
import dev.sinew.viewer.internal.soft.Specimen;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoftSceneTest {
    private static final SampleBody MELON = SampleBody.melon(600);
    private static final String EYE = "'eye':[0,0.12,2],";

    private static FakePage open(Specimen specimen) {
        return new FakePage(() -> new SoftScene(Map.of("specimen", () -> specimen)));
    }

    private static FakePage open() {
        return open(Specimen.of(MELON, Setup.LOOSE));
    }

    /** The triangles that cuts have opened in each region. */
    private static List<Integer> insideFaces(FakePage page) {
        return page.last("surface")
                .path("groups")
                .valueStream()
                .skip(1)
                .map(JsonNode::asInt)
                .toList();
    }

    private static double highest(FakePage page, int axis) {
        float[] positions = page.floats("frame", "/positions");
        return IntStream.range(0, positions.length / 3)
                .mapToDouble(vertex -> positions[3 * vertex + axis])
                .max()
                .orElseThrow();
    }

    /** Puts an upright blade at a place, with its tip at a height. */
    private static void blade(FakePage page, double x, double tip, double z) {
        page.send("blade", "'heel':[" + x + ",1," + z + "],'tip':[" + x + "," + tip + "," + z + "]");
    }

    private static void lift(FakePage page, boolean lock) {
        page.send("lift", "'lock':" + lock);
    }

    @Test
    void halvesOfALevelSliceRestOnEachOther() {
        try (FakePage page = open()) {
            page.play(0.5);
            double top = highest(page, 1);
            float y = MELON.mesh().bounds().centre().y();
            page.send("blade", "'heel':[-1," + y + ",1],'tip':[-1," + y + ",-1]");
            page.send("blade", "'heel':[1," + y + ",1],'tip':[1," + y + ",-1]");
            page.play(1);
            assertThat(page.last("surface").path("pieces").asInt()).isEqualTo(2);
            assertThat(highest(page, 1)).as("of a half 0.12 m high").isCloseTo(top, within(0.02));
        }
    }

    @Test
    void savedSessionOpensWithItsCutForcepsAndImagesAndResetsToThat() {
        byte[] file;
        double top;
        try (FakePage page = open()) {
            blade(page, 0.01, -1, -0.2);
            blade(page, 0.01, -1, 0.2);
            page.send("grab", "'eye':[0.05,1,0],'direction':[0,-1,0]");
            lift(page, true);
            page.play(0.1);
            top = highest(page, 1);
            page.send("save", "");
            file = page.bytes("export", "/bytes");
        }
        try (FakePage page = open(Specimen.of("melon", SavedSession.read("melon", file)))) {
            assertThat(page.frame(0).path("forceps")).hasSize(1);
            assertThat(page.last("surface").path("pieces").asInt()).isEqualTo(2);
            assertThat(page.bytes("body", "/images/0/bytes"))
                    .isEqualTo(MELON.outside().bytes());
            page.send("letGo", "");
            assertThat(page.frame(0.05).path("forceps")).isEmpty();
            page.send("reset", "");
            assertThat(page.frame(0).path("forceps")).hasSize(1);
            assertThat(highest(page, 1)).isEqualTo(top);
        }
    }

    @Test
    void everyBodyOfASessionIsDrawnAndCanBeCutAndHeld() {
        try (FakePage page = open(Specimen.of("melons", Samples.threeBodies()))) {
            page.frame(0);
            assertThat(page.last("body").path("outsides").valueStream())
                    .map(image ->
                            page.last("body").at("/images/" + image + "/name").asText())
                    .containsExactly("outside", "outside", "");
            assertThat(page.last("surface").path("pieces").asInt()).isEqualTo(3);
            assertThat(page.last("body").at("/box/3").asDouble()).isCloseTo(highest(page, 0), within(1e-6));

            float[] positions = page.floats("frame", "/positions");
            int[] triangles = page.ints("surface", "/triangles");
            int first = 0;
            for (int body = 0; body < 3; body++) {
                int end =
                        first + 3 * page.last("surface").at("/outsides/" + body).asInt();
                assertThat(IntStream.range(first, end)
                                .mapToDouble(corner -> positions[3 * triangles[corner]])
                                .average())
                        .hasValueCloseTo((double) Samples.APART * body, within(0.02));
                first = end;
            }
            assertThat(triangles).hasSize(first);

            blade(page, Samples.APART + 0.01, -1, -0.2);
            blade(page, Samples.APART + 0.01, -1, 0.2);
            page.send("grab", "'eye':[9,0.03,0],'direction':[-1,0,0]");
            assertThat(page.frame(0).at("/forceps/0/point/0").asDouble()).isGreaterThan(2 * Samples.APART);
            assertThat(insideFaces(page)).map(faces -> faces > 0).containsExactly(false, true, false);
        }
    }

    @Test
    void fineSkinIsSentWithItsOwnMaterialsInPlaceOfTheTetsFaces() {
        FineSurface skin = FineSurface.atRest(Mannequin.create());
        SoftBody body = new SoftBody(TetMesher.enclose(skin.triangles(), 600), SoftMaterial.DEFAULT);
        body.setSkin(skin);
        try (FakePage page = open(Specimen.of("mannequin", SavedSession.of(body)))) {
            page.frame(0);
            assertThat(page.last("body").path("skin")).hasSameSizeAs(skin.materials());
            assertThat(page.last("body").at("/skin/0/color/0").floatValue())
                    .isEqualTo(skin.materials().get(0).color().x());
            assertThat(page.last("surface")
                            .path("skin")
                            .valueStream()
                            .mapToInt(JsonNode::asInt)
                            .sum())
                    .isGreaterThanOrEqualTo(skin.triangles().triangleCount());
            assertThat(highest(page, 1))
                    .isEqualTo(skin.triangles().bounds().max().y());
        }
    }

    @Test
    void bladeDrawnAcrossTheBodyPartsItKeepingItsMassAndResetJoinsIt() {
        try (FakePage page = open()) {
            double mass = page.frame(0).path("mass").asDouble();
            double end = highest(page, 0);
            blade(page, 0.01, -1, -0.2);
            blade(page, 0.01, -1, 0);
            page.frame(0.02);
            assertThat(insideFaces(page).get(0)).as("half way").isPositive();
            assertThat(page.last("surface").path("pieces").asInt()).isEqualTo(1);
            blade(page, 0.01, -1, 0.2);
            page.play(1);
            assertThat(page.last("surface").path("pieces").asInt()).isEqualTo(2);
            assertThat(page.last("frame").path("mass").asDouble()).isCloseTo(mass, within(1e-4));

            page.send("reset", "");
            page.frame(0);
            assertThat(insideFaces(page)).containsExactly(0);
            assertThat(highest(page, 0)).isEqualTo(end);
        }
    }

    @Test
    void liftedBladeCutsNothingOnItsWayToTheNextStroke() {
        try (FakePage page = open()) {
            blade(page, 0, -1, -0.2);
            lift(page, false);
            blade(page, 0, -1, 0.2);
            page.frame(0);
            assertThat(insideFaces(page)).containsExactly(0);
        }
    }

    @Test
    void incisionOpensOnlyTheLayersThatItReachesAndEachHasItsOwnImage() {
        try (FakePage page = open(Specimen.of(SampleBody.pad(), Setup.PAD))) {
            blade(page, -0.02, 0.011, 0.001);
            blade(page, 0.02, 0.011, 0.001);
            page.frame(0);
            assertThat(insideFaces(page)).map(faces -> faces > 0).containsExactly(true, true, false);
            JsonNode body = page.last("body");
            assertThat(body.path("insides").valueStream())
                    .map(image -> body.at("/images/" + image + "/name").asText())
                    .containsExactly("dermis", "fat", "muscle");
        }
    }

    @Test
    void stitchDrawsAGapingWoundShutUntilItIsCut() {
        try (FakePage page = open(Specimen.of(SampleBody.pad(), Setup.PAD))) {
            blade(page, -0.025, 0.005, 0.001);
            blade(page, 0.025, 0.005, 0.001);
            lift(page, false);
            page.play(0.25);
            page.send("pierce", "'eye':[0,1,-0.006],'direction':[0,-1,0]");
            page.send("tie", "'eye':[0,1,0.008],'direction':[0,-1,0]");
            page.play(0.75);
            JsonNode stitch = page.last("frame").at("/stitches/0");
            assertThat(stitch.at("/to/2").asDouble() - stitch.at("/from/2").asDouble())
                    .as("14 mm, less the gap")
                    .isBetween(0.006, 0.011);
            assertThat(stitch.path("tension").asDouble()).isBetween(0.05, 3.0);

            blade(page, -0.004, 0.015, 0.001);
            blade(page, 0.004, 0.015, 0.001);
            assertThat(page.frame(0).path("stitches")).isEmpty();

            page.send("pierce", "'eye':[0,1,-0.006],'direction':[0,-1,0]");
            page.send("tie", "'eye':[0,1,0.5],'direction':[0,-1,0]");
            assertThat(page.notices).singleElement().asString().startsWith("No stitch");
        }
    }

    @Test
    void lockedForcepsBearTheBodysWeightUntilTheyAreTakenOut() {
        try (FakePage page = open()) {
            page.send("grab", EYE + "'direction':[0,0,-1]");
            page.send("drag", EYE + "'direction':[0,0.5,-1]");
            lift(page, true);
            // It bobs for some seconds after being snatched up.
            page.play(7);
            double meanPull = IntStream.range(0, 60)
                    .mapToDouble(frame ->
                            page.frame(1.0 / 30).at("/forceps/0/force/1").asDouble())
                    .average()
                    .orElseThrow();
            JsonNode hanging = page.last("frame");
            double weight = 9.81 * hanging.path("mass").asDouble();
            assertThat(meanPull).isCloseTo(-weight, within(0.03 * weight));
            assertThat(hanging.at("/forceps/0/point/1").asDouble()).isCloseTo(0.956, within(0.01));
            page.send("letGo", "");
            page.play(2);
            assertThat(page.last("frame").path("forceps")).isEmpty();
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

    @Test
    void meshWithoutUvsGetsItsInsideImageButNotItsOutsideOne() {
        TetMesh bare = TetMesh.of(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, new int[] {0, 1, 2, 3});
        try (FakePage page =
                open(Specimen.of(bare, MELON.material(), MELON.outside(), MELON.inside(), List.of(), Setup.LOOSE))) {
            assertThat(page.last("body").path("unmapped").asBoolean()).isTrue();
            assertThat(page.last("body").path("images").findValuesAsText("name"))
                    .containsExactly("flesh");
        }
    }
}
