package dev.sinew.soft.internal.solver;

import dev.sinew.soft.internal.IntList;
import java.util.Arrays;

/**
 * Orders tets so that each shares a face with the one before, as far as can be. A kernel that follows the walk then
 * fetches one particle for each tet rather than four, and stores the force on one.
 *
 * <p>The walk holds four particles, in <em>seats</em> 0 to 3. After each step one of seats 0 to 2 is vacated, the
 * particles in later seats move up, and a new one takes seat 3. Where the next tet shares less than a face, idle steps
 * change the particles one at a time. Reusable scratch.
 */
final class Walk {
    static final int IDLE = -1;

    private static final int TET = 4;
    private static final int VACATED = 5;
    private static final int STEP = 6;
    private static final int WALKED = 1 << 20;

    /** The low bits of an entry in {@link #faces}, which hold 1 more than a corner. The others are its face's key. */
    private static final long CORNER = (1 << 26) - 1;

    private final Tets tets;
    private final IntList waiting = new IntList();
    private final int[] seats = new int[4];
    private int[] steps = new int[1024];
    private int length;

    /** For each tet, 1 more than its place in {@link #waiting}, or 0 once it has been walked. */
    private int[] placeOf = new int[0];

    /** For each corner of the waiting tets, the one opposite the same face, or -1. */
    private int[] across = new int[0];

    /** For each waiting tet, how many of its neighbours have yet to be walked; about {@link #WALKED} if it has been. */
    private int[] exits = new int[0];

    /** For each corner of the waiting tets, its particle. A block's tets lie scattered over the body's arrays. */
    private int[] particles = new int[0];

    private long[] faces = new long[0];

    Walk(Tets tets) {
        this.tets = tets;
    }

    int length() {
        return length;
    }

    int particle(int step, int seat) {
        return steps[STEP * step + seat];
    }

    /** The tet whose particles are seated at a step, or {@link #IDLE}. */
    int tet(int step) {
        return steps[STEP * step + TET];
    }

    /** The seat that is vacated after a step. */
    int vacated(int step) {
        return steps[STEP * step + VACATED];
    }

    /** Walks those of some tets that exist, then idles until the length is a multiple of {@code lanes}. */
    void through(IntList members, int lanes) {
        enlist(members);
        matchFaces();
        length = 0;
        int first = 0;
        int place = -1;
        for (int left = waiting.size(); left > 0; left--) {
            int next = place < 0 ? -1 : neighbour(place);
            if (next < 0 && place >= 0) {
                next = nearby();
            }
            for (; next < 0; first++) {
                next = placeOf[waiting.get(first)] - 1;
            }
            place = next;
            visit(place);
        }
        while (length % lanes != 0) {
            advance(0, seats[0]);
        }
    }

    private void enlist(IntList members) {
        if (placeOf.length < tets.count()) {
            placeOf = new int[tets.count() + tets.count() / 2];
        }
        waiting.clear();
        for (int i = 0; i < members.size(); i++) {
            if (tets.exists(members.get(i))) {
                waiting.add(members.get(i));
                placeOf[members.get(i)] = waiting.size();
            }
        }
        if (exits.length <= waiting.size() + waiting.size() / 4) {
            exits = new int[2 * Integer.highestOneBit(waiting.size() + waiting.size() / 4)];
            across = new int[4 * exits.length];
            particles = new int[across.length];
            faces = new long[across.length];
        }
        for (int place = 0; place < waiting.size(); place++) {
            int first = 4 * waiting.get(place);
            for (int i = 0; i < 4; i++) {
                particles[4 * place + i] = tets.particleAt(first + i);
            }
        }
    }

    /** Two faces that differ may have one key. That could cost idle steps, but the walk stays right. */
    private void matchFaces() {
        Arrays.fill(faces, 0);
        for (int first = 0; first < 4 * waiting.size(); first += 4) {
            long a = scrambled(first);
            long b = scrambled(first + 1);
            long c = scrambled(first + 2);
            long d = scrambled(first + 3);
            match(first, b + c + d);
            match(first + 1, a + c + d);
            match(first + 2, a + b + d);
            match(first + 3, a + b + c);
        }
        for (int place = 0; place < waiting.size(); place++) {
            int at = 4 * place;
            exits[place] =
                    4 + (across[at] >> 31) + (across[at + 1] >> 31) + (across[at + 2] >> 31) + (across[at + 3] >> 31);
        }
    }

    private void match(int corner, long key) {
        int mask = faces.length - 1;
        int slot = (int) (key >>> 32) & mask;
        while (faces[slot] != 0 && ((faces[slot] ^ key) & ~CORNER) != 0) {
            slot = (slot + 1) & mask;
        }
        int other = (int) (faces[slot] & CORNER) - 1;
        if (other >= 0 && across[other] < 0) {
            across[corner] = other;
            across[other] = corner;
        } else {
            across[corner] = -1;
            faces[slot] = (key & ~CORNER) | (corner + 1);
        }
    }

    private long scrambled(int corner) {
        long bits = (particles[corner] + 1) * 0x9E3779B97F4A7C15L;
        return (bits ^ bits >>> 29) * 0xBF58476D1CE4E5B9L;
    }

    /** The neighbour with the fewest ways on, which would otherwise be left stranded. Branches here would mispredict. */
    private int neighbour(int place) {
        int best = Integer.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            int other = across[4 * place + i];
            int barred = other >>> 31 | same(particles[4 * place + i], seats[3]);
            best = Math.min(best, (exits[Math.max(other, 0) >> 2] + barred * WALKED) << 2 | i);
        }
        return best >> 2 < WALKED / 2 ? across[4 * place + (best & 3)] >> 2 : -1;
    }

    /** 1 if two particles are the same, or else 0. */
    private static int same(int a, int b) {
        return ((a ^ b) - 1) >>> 31;
    }

    /** The waiting tet that has the most of the seated particles, or -1 if none has any. */
    private int nearby() {
        int best = -1;
        int bestScore = 0;
        for (int seat = 3; seat >= 0 && bestScore <= 8; seat--) {
            for (int corner = tets.firstCorner(seats[seat]); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
                int place = placeOf[corner >> 2] - 1;
                if (place >= 0) {
                    int score = 4 - exits[place];
                    for (int i = 0; i < 4; i++) {
                        score += 4 * Integer.signum(seatsOf(particles[4 * place + i]));
                    }
                    if (score > bestScore) {
                        bestScore = score;
                        best = place;
                    }
                }
            }
        }
        return best;
    }

    private void visit(int place) {
        int tet = waiting.get(place);
        placeOf[tet] = 0;
        for (int corner = 4 * place; corner < 4 * place + 4; corner++) {
            exits[Math.max(across[corner], 0) >> 2] -= ~across[corner] >>> 31;
        }
        exits[place] = WALKED;
        if (length == 0) {
            // Particles come in one by one, so that every edge has reached seat 3 at some step.
            Arrays.fill(seats, particles[4 * place]);
            record();
            for (int corner = 1; corner < 4; corner++) {
                advance(0, particles[4 * place + corner]);
            }
        } else {
            boolean seated = false;
            while (!seated) {
                seated = stepTowards(place);
            }
        }
        steps[STEP * (length - 1) + TET] = tet;
    }

    /** Seats the first missing particle of a waiting tet, and returns whether all four are then seated. */
    private boolean stepTowards(int place) {
        int needed = 0;
        int missing = 0;
        for (int i = 0; i < 4; i++) {
            int taken = seatsOf(particles[4 * place + i]);
            needed |= taken;
            missing |= same(taken, 0) << i;
        }
        int seat = 31 - Integer.numberOfLeadingZeros((~needed & 6) | 1);
        advance(seat, missing == 0 ? seats[seat] : particles[4 * place + Integer.numberOfTrailingZeros(missing)]);
        return Integer.bitCount(missing) + (needed >> seat & 1) <= 1;
    }

    /** A bit for each seat that has a particle. */
    private int seatsOf(int particle) {
        return same(seats[0], particle)
                | same(seats[1], particle) << 1
                | same(seats[2], particle) << 2
                | same(seats[3], particle) << 3;
    }

    private void advance(int vacated, int particle) {
        steps[STEP * (length - 1) + VACATED] = vacated;
        seats[0] = seats[same(vacated, 0)];
        seats[1] = seats[2 - same(vacated, 2)];
        seats[2] = seats[3];
        seats[3] = particle;
        record();
    }

    private void record() {
        if (steps.length < STEP * (length + 1)) {
            steps = Arrays.copyOf(steps, 2 * steps.length);
        }
        for (int seat = 0; seat < 4; seat++) {
            steps[STEP * length + seat] = seats[seat];
        }
        steps[STEP * length + TET] = IDLE;
        steps[STEP * length + VACATED] = 0;
        length++;
    }
}
