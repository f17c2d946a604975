package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One sequence's keys, held apart from the model. Any thread may use it; dropping it frees what it read. */
public final class M2SequenceKeys {
    private final Residency residency;
    private final int sequence;
    private final Map<Integer, Optional<StreamedKeys>> read = new ConcurrentHashMap<>(2);

    M2SequenceKeys(Residency residency, int sequence) {
        this.residency = residency;
        this.sequence = sequence;
        if (residency.external(sequence)) {
            read.put(sequence, Optional.of(residency.read(sequence)));
        }
    }

    /** Returns what {@link M2Track#keys} gives in an eager model, for a track of the model that this came from. */
    public M2Keys keys(M2Track track) {
        return track.keys(sequence, this::streamed);
    }

    /** A track with a single slot plays it in every sequence, so a second file is read if sequence 0 has one. */
    private @Nullable StreamedKeys streamed(int owner) {
        return read.computeIfAbsent(owner, this::borrow).orElse(null);
    }

    private Optional<StreamedKeys> borrow(int owner) {
        try {
            return Optional.of(residency.read(owner));
        } catch (BadInputException missing) {
            return Optional.empty();
        }
    }
}
