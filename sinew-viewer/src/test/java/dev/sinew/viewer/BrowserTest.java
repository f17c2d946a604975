package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.arena.match.Arms;
import dev.sinew.core.clip.ClipInfo;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The three views in a real browser. After each test, the console must be empty. */
class BrowserTest {
    private static final int RED = 355;
    private static final int LIVER = 3;
    private static final int THREAD = 228;
    private static final int YELLOW = 45;
    private static final int GREEN = 105;
    private static final int BLUE = 208;
    private static final int PURPLE = 268;

    private static @Nullable Browser shared;

    /** Started by the first test rather than before all, so that each is reported as skipped where there is none. */
    private static Browser browser() throws IOException {
        if (shared == null) {
            shared = new Browser();
        }
        return shared;
    }

    @AfterEach
    void consoleStaysClean() {
        if (shared != null) {
            List<String> console = shared.console();
            shared.leave();
            assertThat(console).isEmpty();
        }
    }

    @AfterAll
    static void quit() {
        if (shared != null) {
            shared.close();
        }
    }

    @Test
    void characterPlaysStreamsItsClipsAndShowsTheirNamesAsText() throws IOException {
        Browser page = browser();
        try (Viewer viewer = Viewer.builder().model(Samples.streamed()).start(0)) {
            page.open(viewer.address());
            page.awaitText(".slot .name", "Run");
            page.awaitText("#time", "0\\.(?!00).*");
            int[] earlier = page.pixels();
            page.await("the clip moves the picture", () -> {
                int[] now = page.pixels();
                return IntStream.range(0, now.length)
                                .filter(i -> now[i] != earlier[i])
                                .count()
                        > 500;
            });
            page.press(" ");

            assertThat(page.text("#clips :nth-child(2) .state")).isEqualTo("pending");
            String memory = page.text("#memory");
            page.find("#clips > :nth-child(2)").click();
            page.awaitText("#clips :nth-child(2) .state", "resident");
            assertThat(page.text("#memory")).startsWith("2 clips").isNotEqualTo(memory);
            page.awaitText(".slot code", "01 00 00 ff");
            page.find("#scrub").sendKeys(Keys.END);
            page.awaitText(".slot code", "01 ff ff ff");

            page.find("#clips > :nth-child(3)").click();
            page.awaitText("#clips :nth-child(3) .state", "missing");
            page.awaitText("#notices", ".*is missing.*");
            assertThat(List.of(page.text("#title"), page.text("#clips :nth-child(3) .name")))
                    .containsOnly(Samples.MARKUP);
            assertThat(page.has("main img")).isFalse();

            page.find("#search").sendKeys("WAL");
            page.awaitText("#clip-count", "1 of 3");
            page.find("#unload-rest").click();
            page.awaitText("#memory", Pattern.quote("1 clip,") + ".*");

            long yellow = page.countHue(YELLOW);
            page.press("h");
            page.await("the hitboxes show", () -> page.countHue(YELLOW) > yellow + 100);
        }
        page.await(
                "the page says that the viewer has gone",
                () -> page.find("#failure").isDisplayed());
    }

    @Test
    void rootIsSearchedAndItsCreatureDrawnInTheChosenDisplayWithAMovingPass(@TempDir Path root) throws IOException {
        Browser page = browser();
        try (Viewer viewer = SampleClient.browsing(root).start(0)) {
            page.open(viewer.address());
            page.awaitText("#problem", ".*Broken.m2.*truncated.*");
            page.find("#model-search").sendKeys("IMP creature");
            page.awaitText("#model-count", "1 of 2");
            page.follow(() -> page.find("#models button").click());
            page.awaitText("#title", "Imp");
            assertThat(page.text("#model-count")).isEqualTo("1 of 2");
            page.await("the first display is green", () -> page.countHue(GREEN) > 300);

            page.follow(() -> page.find("#variant option[value='2']").click());
            page.awaitText("#variant :checked", "2: Black.*");
            assertThat(page.countHue(GREEN) + page.countHue(PURPLE)).isLessThan(20);
            page.find("#scrub").sendKeys(Keys.END);
            page.await("the second pass slides into view", () -> page.countHue(PURPLE) > 100);

            page.open(URI.create(viewer.address() + "&model="
                    + root.resolve("Creature/Imp/Imp.m2").toUri().getRawPath()));
            page.awaitText("#problem", ".*is not among the models.");
        }
    }

    @Test
    void characterControlsDoWhatTheyAppearTo() throws IOException {
        Browser page = browser();
        List<String> clips =
                Samples.MANNEQUIN.clips().stream().map(ClipInfo::name).toList();
        try (Viewer viewer = Viewer.builder().start(0)) {
            page.open(viewer.address());
            page.press(" /wal");
            page.awaitText("#clip-count", "\\d+ of .*");
            page.press(Keys.ESCAPE);
            assertThat(page.text("#clip-count")).as("after Esc").isEqualTo(String.valueOf(clips.size()));

            page.find("#clips > :nth-child(2)").click();
            page.awaitText(".slot:nth-child(1) .name", clips.get(1));
            page.press("2");
            page.find("#clips > :nth-child(4)").click();
            page.awaitText(".slot:nth-child(2) .name", clips.get(3));
            page.press("1" + Keys.ARROW_DOWN);
            page.awaitText(".slot:nth-child(1) .name", clips.get(2));

            WebElement weight = page.find(".slot:nth-child(2) input");
            weight.sendKeys(Keys.HOME);
            page.awaitText(".slot:nth-child(2) output", "weight 0%");
            page.find(".slot:nth-child(2) .clear").click();
            page.awaitText(".slot:nth-child(2) .name", "pick a clip");
            page.find("#clips > :nth-child(1)").click();
            page.awaitText(".slot:nth-child(2) output", "weight 100%");
            assertThat(weight.getDomProperty("value")).isEqualTo("1");

            weight.click();
            page.press(Keys.ARROW_DOWN);
            page.awaitText(".slot:nth-child(2) .name", clips.get(1));
            page.find("#speed").sendKeys("s");
            assertThat(page.find("#show-skeleton").isSelected()).isTrue();
            page.find("#in-step").click();
            page.press("  ");
            page.find("#additive").click();
            page.press(" ");
            assertThat(page.find("#additive").isSelected()).isTrue();
            assertThat(page.find("#play").getDomAttribute("aria-pressed")).isEqualTo("true");
            page.press(" ");
            assertThat(page.text("#overlay-root :checked")).isEqualTo("Spine");

            page.resize(390, 700);
            assertThat(page.find("html").getDomProperty("scrollWidth"))
                    .isEqualTo(page.find("html").getDomProperty("clientWidth"));
            assertThat(page.find("nav").getDomProperty("scrollWidth"))
                    .isEqualTo(page.find("nav").getDomProperty("clientWidth"));
        } finally {
            page.resize(0, 0);
        }
    }

    @Test
    void borrowedClipPlaysBesideItsSourceAndAMissingTextureIsNamed() throws IOException {
        Browser page = browser();
        try (Viewer viewer = Viewer.builder()
                .model(Samples.lackingTexture("armour.png"))
                .clipsFrom(Samples.meshless("Pack", "Walk"))
                .start(0)) {
            page.open(viewer.address());
            page.press(" ");
            page.awaitText("#source-model", "Pack");
            assertThat(page.find("#missing").getText()).isEqualTo("armour.png");
            page.await("the source's skeleton shows", () -> page.countHue(BLUE) > 200);
            page.press("b");
            page.await("the source has gone", () -> page.countHue(BLUE) < 50);
            page.find(".slot .clear").click();
            page.await(
                    "nothing is borrowed", () -> !page.find("#source-section").isDisplayed());
        }
    }

    @Test
    void pickedShotOfALiveMatchShowsItsRayItsPosesAndItsVerdict() throws IOException {
        Browser page = browser();
        try (Viewer viewer = Viewer.builder().start(0)) {
            page.open(URI.create(viewer.address() + "#match"));
            page.await("a shot hits", () -> page.has("#shots [data-tone=hit]"));
            page.press(" ");
            page.find("#roundTrip").sendKeys(Keys.ARROW_RIGHT);
            page.awaitText("#roundTrip-value", "110 ms");
            page.find("#shots [data-tone=hit]").click();
            page.awaitText("#verdict", "Hit: \\w+");
            assertThat(page.text("#shot-facts")).contains("Delta0.000, accepted", "Threshold0.100", "Rewind cap594 ms");
            assertThat(page.text("#bytes-seen"))
                    .isEqualTo(page.text("#bytes-rewound"))
                    .isNotEqualTo(page.text("#bytes-present"));
            page.await("the ray and the three poses show", () -> {
                int[] pixels = page.pixels();
                return IntStream.of(RED + 10, BLUE, YELLOW, PURPLE).allMatch(hue -> Browser.countHue(pixels, hue) > 20);
            });
        }
    }

    @Test
    void loggedSwingShowsItsArc(@TempDir Path folder) throws IOException {
        Browser page = browser();
        Path log = folder.resolve("swings.jsonl");
        Samples.writeLog(log, Arms.SWORD);
        try (Viewer viewer = Viewer.builder().shotLog(log).start(0)) {
            page.open(viewer.address());
            page.awaitText("#verdict-why", "Player \\d swung at player .*");
            page.await("the arc shows", () -> page.countHue(RED + 10) > 100);
        }
    }

    @Test
    void logOpensOnItsFirstShotAndTheArrowsStepThroughIt(@TempDir Path folder) throws IOException {
        Browser page = browser();
        Path log = folder.resolve("shots.jsonl");
        var shots = Samples.writeLog(log);
        try (Viewer viewer = Viewer.builder().shotLog(log).start(0)) {
            page.open(viewer.address());
            page.awaitText("#verdict-why", "Player " + shots.get(0).shooter() + " .*");
            assertThat(page.text("#shot-count")).isEqualTo(String.valueOf(shots.size()));
            assertThat(page.find("#roundTrip").isDisplayed()).isFalse();
            page.press(Keys.ARROW_DOWN);
            page.awaitText("#verdict-why", "Player " + shots.get(1).shooter() + " .*");
            page.find("#shots [data-tone=miss]").click();
            page.awaitText("#verdict-why", ".*(A wall stopped it after|It passed) [\\d.]+ c?m.*");
        }
    }

    @Test
    void skinPadIsIncisedRetractedAndSutured() throws IOException {
        Browser page = browser();
        try (Viewer viewer = Viewer.builder().start(0)) {
            page.open(URI.create(viewer.address() + "#soft"));
            assertThat(fatInTheMiddle(page)).isZero();
            page.press("c");
            page.drag("#canvas", -100, -15, 0, -15, 100, -15);
            page.await("the wound gapes", () -> fatInTheMiddle(page) > 200);
            assertThat(page.text("#piece-count")).isEqualTo("1");

            page.press("dh");
            page.drag("#canvas", 0, -38, 0, -70);
            page.awaitText("#forceps-force", "[1-3]\\.\\d\\d N");
            page.await("the lip is drawn back", () -> fatInTheMiddle(page) > 2000);
            page.press(Keys.ESCAPE);
            page.awaitText("#forceps-force", "none");
            page.await("the lip is back", () -> fatInTheMiddle(page) < 2000);

            page.press("n");
            for (int x = -60; x <= 60; x += 30) {
                page.drag("#canvas", x, -42, x, 12);
            }
            page.awaitText("#stitch-count", "5");
            page.await("the wound is shut", () -> fatInTheMiddle(page) < 30);
            assertThat(page.text("#stitch-force")).matches("[0-2]\\.(?!00)\\d\\d N");
            assertThat(page.countHue(THREAD)).isGreaterThan(100);
        }
    }

    /** Counts yellow in the middle half of the picture's height, which leaves out the pad's side. */
    private static long fatInTheMiddle(Browser page) {
        int[] pixels = page.pixels();
        return Browser.countHue(Arrays.copyOfRange(pixels, pixels.length / 4, 3 * pixels.length / 4), YELLOW);
    }

    @Test
    void liverLobeIsResectedAndLiftedAwayAndTheMelonIsSliced() throws IOException {
        Browser page = browser();
        try (Viewer viewer = Viewer.builder().start(0)) {
            page.open(URI.create(viewer.address() + "#soft"));
            page.find("#specimen :nth-child(2)").click();
            page.awaitText("#mass", "1.6 kg");
            page.press("c");
            page.drag("#canvas", 60, -150, 60, -30, 60, 40, 60, 170);
            page.awaitText("#piece-count", "2");
            int[] before = page.pixels();
            long above = Browser.countHue(Arrays.copyOf(before, before.length / 4), LIVER);

            page.press("dh");
            page.drag("#canvas", 105, 25, 150, -170);
            page.await("the lobe hangs at the top of the picture", () -> {
                int[] pixels = page.pixels();
                return Browser.countHue(Arrays.copyOf(pixels, pixels.length / 4), LIVER) > above + 2000;
            });
            page.awaitText("#forceps-force", "[1-3]\\.\\d\\d N");

            page.find("#specimen :nth-child(3)").click();
            page.await("the rind shows", () -> page.countHue(GREEN) > 1000);
            page.press("x");
            page.awaitText("#piece-count", "2");
            page.press("r]");
            page.awaitText("#inside-faces", "0");
            page.awaitText("#stiffness-value", "39.8 kPa");
        }
    }
}
