package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import dev.sinew.m2.files.M2Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Numbers a model's sequences across its tables, and holds what has become of each one's {@code .anim}. */
final class Residency {
    private final String model;
    private final M2Files files;
    private final SequenceTable own;
    private final List<SequenceTable> lineage;
    private final List<M2Sequence> sequences = new ArrayList<>();
    private final List<SequenceTable> tables = new ArrayList<>();
    private final Map<SequenceTable, Integer> firstSequences = new HashMap<>();
    private final int[] slots;
    private final boolean[] external;

    /** Per sequence: null while unread, then its {@link StreamedKeys} or the {@link BadInputException} met. */
    private final AtomicReferenceArray<@Nullable Object> outcomes;

    /** Takes all of the first table, then from each ancestor the animations that are still lacking and not banned. */
    Residency(String model, M2Files files, List<SequenceTable> lineage, Set<Integer> banned) {
        this.model = model;
        this.files = files;
        this.lineage = lineage;
        own = lineage.get(0);
        int[] chosen = new int[lineage.stream().mapToInt(SequenceTable::size).sum()];
        Set<Integer> known = new HashSet<>();
        for (SequenceTable table : lineage) {
            if (table != own) {
                known.addAll(banned);
                standIn(table, chosen, banned);
            }
            int first = sequences.size();
            int[] renumbered = new int[table.size()];
            for (int slot = 0; slot < table.size(); slot++) {
                boolean lacking = !known.contains(table.sequences().get(slot).id());
                renumbered[slot] = lacking ? sequences.size() : -1;
                if (lacking) {
                    chosen[sequences.size()] = slot;
                    sequences.add(table.sequences().get(slot));
                    tables.add(table);
                }
            }
            if (table != own) {
                sequences.subList(first, sequences.size()).replaceAll(sequence -> sequence.relinked(renumbered));
            }
            table.sequences().forEach(sequence -> known.add(sequence.id()));
        }
        slots = Arrays.copyOf(chosen, sequences.size());
        external = new boolean[slots.length];
        for (int i = 0; i < slots.length; i++) {
            external[i] = !tables.get(i).inModel(slots[i]);
            if (slots[i] == 0) {
                firstSequences.putIfAbsent(tables.get(i), i);
            }
        }
        outcomes = new AtomicReferenceArray<>(slots.length);
    }

    /** Lets an ancestor's keys play for the sequences so far that have no file, which keep their numbers. */
    private void standIn(SequenceTable ancestor, int[] chosen, Set<Integer> banned) {
        Map<Long, Integer> playable = ancestor.playableSlots();
        for (int i = 0; i < sequences.size(); i++) {
            M2Sequence sequence = sequences.get(i);
            SequenceTable table = tables.get(i);
            // An alias that the ancestor does not know plays the ancestor's take of its source.
            Integer slot = playable.getOrDefault(sequence.take(), playable.get(table.fileKey(chosen[i])));
            if (slot != null && table.lacksFile(chosen[i]) && !banned.contains(sequence.id())) {
                sequences.set(i, sequence.playing(ancestor.sequences().get(slot)));
                tables.set(i, ancestor);
                chosen[i] = slot;
            }
        }
    }

    List<M2Sequence> sequences() {
        return List.copyOf(sequences);
    }

    /** The first table's global loops, then each ancestor's: a skeleton without bones takes its parent's, loops and all. */
    List<Integer> loops() {
        return lineage.stream().flatMap(table -> table.loops().stream()).toList();
    }

    /** Where a table's loops start in {@link #loops()}. */
    int firstLoop(SequenceTable table) {
        return lineage.subList(0, lineage.indexOf(table)).stream()
                .mapToInt(before -> before.loops().size())
                .sum();
    }

    SequenceTable table(int sequence) {
        return slots.length == 0 ? own : tables.get(sequence);
    }

    int slot(int sequence) {
        return slots.length == 0 ? Objects.checkIndex(sequence, 1) : slots[sequence];
    }

    /** The number of a table's first slot, or -1 if no sequence plays it. */
    int firstSequence(SequenceTable table) {
        return firstSequences.getOrDefault(table, -1);
    }

    boolean inRange(int sequence) {
        return sequence >= 0 && sequence < slots.length;
    }

    boolean external(int sequence) {
        return inRange(sequence) && external[sequence];
    }

    boolean pending(int sequence) {
        return external(sequence) && outcomes.get(sequence) == null;
    }

    @Nullable
    StreamedKeys resident(int sequence) {
        return outcomes.get(sequence) instanceof StreamedKeys keys ? keys : null;
    }

    @Nullable
    BadInputException failure(int sequence) {
        return inRange(sequence) && outcomes.get(sequence) instanceof BadInputException failure ? failure : null;
    }

    /** Returns an external sequence's keys, from memory or from its file, and records nothing. */
    StreamedKeys read(int sequence) {
        Object outcome = outcomes.get(sequence);
        if (outcome instanceof BadInputException failure) {
            throw failure;
        }
        if (outcome instanceof StreamedKeys keys) {
            return keys;
        }
        AnimFile file = open(sequence);
        file.require(slots[sequence]);
        return new StreamedKeys(file, table(sequence), slots[sequence]);
    }

    /** Loads a pending sequence. A file that cannot be read fails every sequence that is waiting for it. */
    void load(int sequence) {
        try {
            fill(open(sequence), List.of(sequence));
        } catch (BadInputException failure) {
            SequenceTable table = table(sequence);
            long key = table.fileKey(slots[sequence]);
            for (int other = 0; other < slots.length; other++) {
                boolean shares = key >= 0 && table(other) == table && table.fileKey(slots[other]) == key;
                if (other == sequence || (shares && external[other])) {
                    outcomes.compareAndSet(other, null, failure);
                }
            }
        }
    }

    /** Reads each file once, and lets its aliases share the copy. */
    void loadAll() {
        Map<SequenceTable, Map<Long, List<Integer>>> groups = new LinkedHashMap<>();
        for (int sequence = 0; sequence < slots.length; sequence++) {
            if (external[sequence]) {
                long key = table(sequence).fileKey(slots[sequence]);
                groups.computeIfAbsent(table(sequence), table -> new HashMap<>())
                        .computeIfAbsent(key < 0 ? ~sequence : key, unused -> new ArrayList<>())
                        .add(sequence);
            }
        }
        groups.values().stream().flatMap(byFile -> byFile.values().stream()).forEach(group -> {
            try {
                fill(open(group.get(0)), group);
            } catch (BadInputException failure) {
                group.forEach(sequence -> outcomes.set(sequence, failure));
            }
        });
    }

    private void fill(AnimFile file, List<Integer> group) {
        List<Integer> whole = new ArrayList<>();
        for (int sequence : group) {
            try {
                file.require(slots[sequence]);
                whole.add(sequence);
            } catch (BadInputException failure) {
                outcomes.set(sequence, failure);
            }
        }
        int[] wanted = whole.stream().mapToInt(sequence -> slots[sequence]).toArray();
        StreamedKeys keys = new StreamedKeys(file, table(group.get(0)), wanted);
        whole.forEach(sequence -> outcomes.set(sequence, keys));
    }

    private AnimFile open(int sequence) {
        SequenceTable table = table(sequence);
        long key = table.fileKey(slots[sequence]);
        if (key < 0) {
            throw new BadInputException(
                    model,
                    "sequence " + sequence + " is an alias whose links loop or leave the table, so it has no keys.");
        }
        return new AnimFile(Siblings.require(files, table.file(key), model), table);
    }

    void forget(int sequence, Class<?> outcome) {
        if (inRange(sequence) && outcome.isInstance(outcomes.get(sequence))) {
            outcomes.set(sequence, null);
        }
    }
}
