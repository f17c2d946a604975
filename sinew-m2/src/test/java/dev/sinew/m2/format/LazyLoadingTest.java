package dev.sinew.m2.format;

import static dev.sinew.m2.fixture.Imp.ALIAS;
import static dev.sinew.m2.fixture.Imp.DANCE;
import static dev.sinew.m2.fixture.Imp.DANCE_FILE;
import static dev.sinew.m2.fixture.Imp.FAR_ALIAS;
import static dev.sinew.m2.fixture.Imp.STAND;
import static dev.sinew.m2.fixture.Imp.WAVE;
import static dev.sinew.m2.fixture.Imp.WAVE_FILE;
import static dev.sinew.m2.fixture.M2Writer.EXTERNAL;
import static dev.sinew.m2.fixture.M2Writer.IN_FILE;
import static dev.sinew.m2.fixture.Track.at;
import static dev.sinew.m2.fixture.Tracks.dump;
import static dev.sinew.m2.fixture.Tracks.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.m2.fixture.Archive;
import dev.sinew.m2.fixture.Imp;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.Track;
import dev.sinew.m2.fixture.Tracks;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LazyLoadingTest {
    private static final List<Float> DANCE_KEYS = List.of(0f, 0f, 0f, 0f, 1000f, 2f, 4f, 6f);

    private final Archive archive = Imp.archive();

    private static List<Float> rootKeys(M2 m2, int sequence) {
        return numbers(m2.bones().get(0).translation().keys(sequence));
    }

    private static List<Integer> pending(M2 m2) {
        return IntStream.range(-2, 9).filter(m2::sequenceKeysPending).boxed().toList();
    }

    @Test
    void parsingIsEagerByDefaultAndReadsEachFileOnce() {
        M2 m2 = archive.eager();

        assertThat(m2.hasLazyAnimations()).isFalse();
        assertThat(pending(m2)).isEmpty();
        assertThat(rootKeys(m2, DANCE)).isEqualTo(DANCE_KEYS);
        assertThat(archive.asked).containsExactlyInAnyOrder(DANCE_FILE, WAVE_FILE);
    }

    @Test
    void anEagerModelLoadsAnyIndexInRangeWithoutWorkAndNeverUnloads() {
        archive.files.remove(WAVE_FILE);
        M2 m2 = archive.eager();
        archive.asked.clear();

        m2.unloadSequence(DANCE);
        m2.unloadAllSequences();
        m2.forgetMissingSequences();

        assertThat(IntStream.range(-1, 7).filter(m2::loadSequence)).containsExactly(0, 1, 2, 3, 4);
        assertThat(pending(m2)).isEmpty();
        assertThat(rootKeys(m2, DANCE)).isEqualTo(DANCE_KEYS);
        assertThat(m2.sequenceFailure(WAVE).orElseThrow()).hasMessageContaining(WAVE_FILE);
        assertThat(archive.asked).isEmpty();
    }

    @Test
    void aLazyParseOpensNothingAndKeepsWhatTheModelCarries() {
        M2 m2 = archive.lazy();

        assertThat(m2.hasLazyAnimations()).isTrue();
        assertThat(archive.asked).isEmpty();
        assertThat(pending(m2)).containsExactly(DANCE, WAVE, ALIAS, FAR_ALIAS);
        assertThat(rootKeys(m2, STAND)).containsExactly(0f, 0f, 0f, 0f, 1000f, 1f, 2f, 3f);
        assertThat(rootKeys(m2, DANCE)).isEmpty();
        assertThat(m2.bones().get(2).translation().keys(DANCE).size()).isEqualTo(2);
    }

    @Test
    void aLoadFillsItsSlotInEveryTrackAndNothingElse() {
        M2 m2 = archive.lazy();
        var wave = dump(m2, WAVE);
        var alias = dump(m2, ALIAS);

        assertThat(m2.loadSequence(DANCE)).isTrue();

        assertThat(Tracks.all(m2))
                .filteredOn(track -> track.keys(STAND).size() > 0)
                .hasSize(39)
                .allMatch(track -> track.keys(DANCE).size() == 2);
        assertThat(dump(m2, WAVE)).isEqualTo(wave);
        assertThat(dump(m2, ALIAS)).isEqualTo(alias);
        assertThat(pending(m2)).containsExactly(WAVE, ALIAS, FAR_ALIAS);
        assertThat(archive.asked).containsExactly(DANCE_FILE);
    }

    @Test
    void loadingIsTrueForResidentKeysAndFalseOutOfRange() {
        M2 m2 = archive.lazy();

        assertThat(IntStream.of(-1, STAND, DANCE, DANCE, 5).filter(m2::loadSequence))
                .containsExactly(STAND, DANCE, DANCE);
        assertThat(archive.asked).containsExactly(DANCE_FILE);
    }

    @Test
    void anUnloadedSequenceIsReadAgain() {
        M2 m2 = archive.lazy();
        m2.loadSequence(DANCE);
        m2.loadSequence(WAVE);

        m2.unloadSequence(DANCE);
        m2.unloadSequence(99);

        assertThat(pending(m2)).containsExactly(DANCE, ALIAS, FAR_ALIAS);
        assertThat(rootKeys(m2, DANCE)).isEmpty();
        assertThat(m2.loadSequence(DANCE)).isTrue();
        assertThat(rootKeys(m2, DANCE)).isEqualTo(DANCE_KEYS);
        assertThat(archive.asked).containsExactly(DANCE_FILE, WAVE_FILE, DANCE_FILE);
    }

    @Test
    void unloadingEverythingKeepsWhatTheModelCarries() {
        M2 m2 = archive.lazy();
        var before = IntStream.range(0, 5).mapToObj(i -> dump(m2, i)).toList();
        IntStream.range(0, 5).forEach(m2::loadSequence);

        m2.unloadAllSequences();

        assertThat(IntStream.range(0, 5).mapToObj(i -> dump(m2, i))).isEqualTo(before);
        assertThat(pending(m2)).containsExactly(DANCE, WAVE, ALIAS, FAR_ALIAS);
    }

    @Test
    void anAliasChainReadsTheSourcesFileIntoItsOwnSlots() {
        M2 m2 = archive.lazy();

        assertThat(m2.loadSequence(FAR_ALIAS)).isTrue();

        assertThat(archive.asked).containsExactly(DANCE_FILE);
        assertThat(rootKeys(m2, FAR_ALIAS)).isEqualTo(DANCE_KEYS);
        assertThat(pending(m2)).containsExactly(DANCE, WAVE, ALIAS);
    }

    @Test
    void aliasesThatLoopOrLeaveTheTableFailWithoutOpeningAFile() {
        Archive looped = new M2Writer(264)
                .alias(4, EXTERNAL, 1)
                .alias(5, EXTERNAL, 0)
                .alias(6, EXTERNAL, 2)
                .alias(7, EXTERNAL, 999)
                .alias(8, EXTERNAL, 0)
                .write();
        M2 m2 = looped.lazy();

        for (int sequence = 0; sequence < 5; sequence++) {
            assertThat(m2.loadSequence(sequence)).isFalse();
            assertThat(m2.sequenceFailure(sequence).orElseThrow()).hasMessageContaining("sequence " + sequence);
        }
        assertThat(pending(m2)).isEmpty();
        assertThat(looped.eager().sequenceFailure(4).orElseThrow()).hasMessageContaining("alias");
        assertThat(looped.asked).isEmpty();
    }

    @Test
    void anAliasOfACarriedSequenceNeedsNoFileEvenWithoutItsFlag() {
        M2 m2 = new M2Writer(264)
                .sequence(0, 0, 1000, IN_FILE)
                .alias(4, EXTERNAL, 0)
                .bone(-1, new Track().in(0, at(5), 1, 2, 3))
                .write()
                .lazy();

        assertThat(pending(m2)).isEmpty();
        assertThat(rootKeys(m2, 1)).containsExactly(5f, 1f, 2f, 3f);
    }

    @Test
    void keysAreCopiedOutOfTheFile() {
        M2 m2 = archive.lazy();
        m2.loadSequence(DANCE);

        Arrays.fill(archive.get(DANCE_FILE), (byte) 0x55);

        assertThat(rootKeys(m2, DANCE)).isEqualTo(DANCE_KEYS);
    }

    @Test
    void aMissingFileAskedForAThousandTimesIsOpenedOnce() {
        archive.files.remove(DANCE_FILE);
        M2 m2 = archive.lazy();

        for (int frame = 0; frame < 1000; frame++) {
            assertThat(m2.loadSequence(frame % 2 == 0 ? DANCE : FAR_ALIAS)).isFalse();
            m2.unloadAllSequences();
        }

        assertThat(archive.asked).containsExactly(DANCE_FILE);
        assertThat(pending(m2)).containsExactly(WAVE);
        assertThat(m2.sequenceFailure(DANCE).orElseThrow()).hasMessageContainingAll(DANCE_FILE, "missing");
    }

    @Test
    void aForgottenMissIsTriedAgain() {
        byte[] file = archive.get(DANCE_FILE);
        archive.files.remove(DANCE_FILE);
        M2 m2 = archive.lazy();
        m2.loadSequence(DANCE);
        m2.loadSequence(WAVE);
        archive.files.put(DANCE_FILE, file);

        m2.forgetMissingSequences();

        assertThat(pending(m2)).containsExactly(DANCE, ALIAS, FAR_ALIAS);
        assertThat(m2.loadSequence(DANCE)).isTrue();
        assertThat(m2.sequenceFailure(DANCE)).isEmpty();
    }

    @Test
    void anUnreadableFileIsRememberedWithItsCause() {
        M2 m2 = new M2Parser().setLazyAnimations(true).parse(Archive.MODEL, archive.get(Archive.MODEL), sibling -> {
            throw new IOException("bad sector");
        });

        assertThat(m2.loadSequence(WAVE)).isFalse();
        assertThat(m2.sequenceKeysPending(WAVE)).isFalse();
        assertThat(m2.sequenceFailure(WAVE).orElseThrow()).hasMessageContainingAll(WAVE_FILE, "bad sector");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40, 600})
    void aTruncatedFileLeavesTheModelUnchanged(int bytesLost) {
        byte[] file = archive.get(DANCE_FILE);
        archive.files.put(DANCE_FILE, Arrays.copyOf(file, file.length - bytesLost));
        M2 m2 = archive.lazy();
        var before = dump(m2, DANCE);

        assertThat(m2.loadSequence(DANCE)).isFalse();

        assertThat(dump(m2, DANCE)).isEqualTo(before);
        assertThat(m2.sequenceKeysPending(DANCE)).isFalse();
        assertThat(m2.sequenceFailure(DANCE).orElseThrow()).hasMessageContainingAll(DANCE_FILE, "truncated");
        assertThat(dump(archive.eager(), DANCE)).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, ends at 0 ms", "50, 0, ends at 0 ms", "0, 66, a key lies at 1111638594 ms"})
    void keysThatCannotBeTheSequencesMakeItMissing(int percentKept, byte filling, String reason) {
        byte[] file = archive.get(DANCE_FILE);
        Arrays.fill(file, file.length * percentKept / 100, file.length, filling);
        M2 m2 = archive.lazy();

        assertThat(m2.loadSequence(DANCE)).isFalse();

        assertThat(m2.sequenceFailure(DANCE).orElseThrow()).hasMessageContainingAll(DANCE_FILE, reason);
        assertThat(rootKeys(m2, DANCE)).isEmpty();
        assertThat(archive.eager().sequenceFailure(ALIAS)).isPresent();
        assertThat(m2.loadSequence(WAVE)).isTrue();
    }

    @Test
    void readingASequenceOnManyThreadsChangesNothing() {
        var wanted = dump(archive.eager(), DANCE);
        M2 m2 = archive.lazy();

        assertThat(IntStream.range(0, 64).parallel().mapToObj(i -> dump(m2, m2.readSequence(DANCE)::keys)))
                .containsOnly(wanted);

        assertThat(pending(m2)).containsExactly(DANCE, WAVE, ALIAS, FAR_ALIAS);
        assertThat(rootKeys(m2, DANCE)).isEmpty();
    }

    @Test
    void readingAMissingSequenceThrowsAndLeavesItPending() {
        archive.files.remove(WAVE_FILE);
        M2 m2 = archive.lazy();

        assertThatThrownBy(() -> m2.readSequence(WAVE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(WAVE_FILE);
        assertThat(m2.sequenceKeysPending(WAVE)).isTrue();
    }

    @Test
    void aSingleSlotOfAnExternalFirstSequenceComesFromItsFile() {
        Archive odd = new M2Writer(264)
                .sequence(69, 0, 1000, EXTERNAL)
                .sequence(0, 0, 1000, IN_FILE)
                .bone(-1, Track.constant(7, 8, 9))
                .write();
        M2 lazy = odd.lazy();

        assertThat(rootKeys(odd.eager(), 1)).containsExactly(0f, 7f, 8f, 9f);
        assertThat(dump(lazy, lazy.readSequence(1)::keys)).isEqualTo(dump(odd.eager(), 1));
    }

    @ParameterizedTest
    @EnumSource(M2Writer.Form.class)
    void lazyPlusEveryLoadEqualsEagerKeyForKey(M2Writer.Form form) {
        Archive files = Imp.writer(274, form).write();
        M2 eager = files.eager();
        M2 lazy = files.lazy();

        for (int sequence = 0; sequence < 5; sequence++) {
            assertThat(lazy.loadSequence(sequence)).isTrue();
            assertThat(dump(lazy, sequence)).isEqualTo(dump(eager, sequence));
        }
        assertThat(rootKeys(lazy, ALIAS)).isEqualTo(DANCE_KEYS);
    }
}
