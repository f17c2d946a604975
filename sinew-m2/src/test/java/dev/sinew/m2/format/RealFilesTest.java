package dev.sinew.m2.format;

import static dev.sinew.m2.fixture.Tracks.dump;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.testing.Corpus;
import dev.sinew.core.testing.Garbage;
import dev.sinew.m2.files.M2Folder;
import dev.sinew.m2.fixture.Tracks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealFilesTest {
    private static final String HOBGOBLIN = "m2/v264-hobgoblin/Hobgoblin.M2";

    private final List<String> asked = new ArrayList<>();

    private M2 lazy(String name) {
        Path file = Corpus.file(name);
        M2Folder folder = M2Folder.beside(file);
        return new M2Parser().setLazyAnimations(true).parse(file, sibling -> {
            asked.add(sibling.label());
            return folder.read(sibling);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {HOBGOBLIN, "m2/repacked-md21-afm2/hobgoblin.m2", "m2/repacked-md21-skel/hobgoblin.m2"})
    void lazyPlusEveryLoadEqualsEagerKeyForKey(String name) {
        M2 eager = new M2Parser().parse(Corpus.file(name));
        M2 plain = new M2Parser().parse(Corpus.file(HOBGOBLIN));
        M2 lazy = lazy(name);
        int[] pending =
                IntStream.range(0, 106).filter(lazy::sequenceKeysPending).toArray();
        assertThat(pending).hasSize(24);
        assertThat(asked).noneMatch(file -> file.endsWith(".anim"));

        for (int i : pending) {
            var read = dump(lazy, lazy.readSequence(i)::keys);
            assertThat(lazy.loadSequence(i)).isTrue();
            assertThat(dump(lazy, i)).isEqualTo(dump(eager, i)).isEqualTo(read);
            for (int bone = 0; bone < plain.bones().size(); bone++) {
                assertThat(Tracks.numbers(lazy.bones().get(bone).rotation().keys(i)))
                        .isEqualTo(Tracks.numbers(
                                plain.bones().get(bone).rotation().keys(i)));
            }
        }
    }

    @Test
    void anAliasLoadsUnloadsAndLoadsItsSourcesFile() {
        M2 m2 = lazy(HOBGOBLIN);
        var unloaded = dump(m2, 46);

        assertThat(m2.loadSequence(46)).isTrue();
        var loaded = dump(m2, 46);
        m2.unloadSequence(46);
        assertThat(dump(m2, 46)).isEqualTo(unloaded).isNotEqualTo(loaded);
        assertThat(m2.loadSequence(46)).isTrue();

        assertThat(dump(m2, 46)).isEqualTo(loaded);
        assertThat(asked).containsExactly("Hobgoblin0062-00.anim", "Hobgoblin0062-00.anim");
    }

    @Test
    void missingFilesAreEachAskedForOnce() {
        M2 m2 = lazy("m2/v272-cata/arthaslichking_unarmed.m2");

        long failures = IntStream.range(0, 43 * 1000)
                .filter(i -> !m2.loadSequence(i % 43))
                .count();

        assertThat(failures).isEqualTo(10 * 1000);
        assertThat(asked).isNotEmpty().doesNotHaveDuplicates();
    }

    @Test
    void askingWhetherKeysArePendingMakesNoGarbage() {
        M2 m2 = lazy(HOBGOBLIN);
        int[] pending = {0};

        assertThat(Garbage.bytes(1000, () -> pending[0] += m2.sequenceKeysPending(43) ? 1 : 0))
                .isZero();
        assertThat(pending[0]).isGreaterThanOrEqualTo(1000);
    }

    @Test
    void theCollisionMeshIsABoxThatFillsItsBounds() {
        M2Collision collision = lazy(HOBGOBLIN).collision();
        float[] positions = collision.positions();

        assertThat(collision.triangles()).hasSize(36).containsOnly(0, 1, 2, 3, 4, 5, 6, 7);
        assertThat(IntStream.range(0, 8).mapToObj(vertex -> positions[3 * vertex + 2]))
                .containsOnly(
                        collision.bounds().min().z(), collision.bounds().max().z());
    }

    /** A wrong offset or stride gives times and alphas that are out of range. */
    @Test
    void everyTrackOfEveryModelHoldsPlausibleKeys() throws IOException {
        List<Path> models;
        try (Stream<Path> files = Files.walk(Corpus.file("m2").toRealPath())) {
            models = files.filter(
                            file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".m2"))
                    .toList();
        }
        assertThat(models).isNotEmpty();
        for (Path file : models) {
            M2 m2 = new M2Parser().parse(file);
            List<String> faults = new ArrayList<>();
            for (M2Track track : Tracks.all(m2)) {
                for (int sequence = 0; sequence < m2.sequences().size(); sequence++) {
                    M2Keys keys = track.keys(sequence);
                    for (int key = 0; key < keys.size(); key++) {
                        boolean ordered = key == 0 || keys.time(key) >= keys.time(key - 1);
                        if (!ordered || (keys.components() > 0 && !(Math.abs(keys.value(key, 0)) < 1e5))) {
                            faults.add("sequence " + sequence + ", key " + key);
                        }
                    }
                }
            }
            assertThat(faults).as(file.toString()).isEmpty();
            m2.emitters().stream()
                    .flatMap(emitter -> emitter.lifetime().stream())
                    .forEach(life -> {
                        assertThat(life.alpha().sample(16_000, new float[1])[0]).isBetween(0f, 1f);
                        assertThat(life.color().sample(16_000, new float[3])[2]).isBetween(0f, 255.1f);
                    });
        }
    }
}
