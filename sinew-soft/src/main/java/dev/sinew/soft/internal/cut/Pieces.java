package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Tets;
import java.util.Arrays;

/**
 * The connected parts of a body, numbered from 0 without gaps.
 *
 * <p>After a cut, a search spreads from each particle that it touched. Searches that meet become one, and one that runs
 * out has found a new piece. The last search in a piece stops at once, so an incision costs its own neighbourhood, and
 * a severed lobe about its own size.
 */
public final class Pieces {
    private static final String FAULT = "its pieces do not match its tets";

    private final Tets tets;
    private int[] pieceOf;
    private int particles;

    /** The number of particles in each piece. */
    private int[] sizes = new int[1];

    private int count;

    private final IntSet reached = new IntSet();

    /** By particle: the search that reached it. Searches are numbered as their first particles are in reached. */
    private int[] searchOf;

    /** By search: the one that it joined, its particles still to visit, and the piece that it found or NONE. */
    private int[] joined = new int[0];

    private int[] waiting = new int[0];
    private int[] found = new int[0];

    /** By piece: the searches still running in it. */
    private int[] running = new int[1];

    Pieces(Tets tets, int particles) {
        this.tets = tets;
        this.particles = particles;
        pieceOf = new int[particles + 1];
        searchOf = new int[particles + 1];
        Arrays.fill(pieceOf, NONE);
        IntList queue = new IntList();
        for (int tet = 0; tet < tets.count(); tet++) {
            if (tets.exists(tet) && pieceOf[tets.particleAt(4 * tet)] == NONE) {
                fill(tets.particleAt(4 * tet), newPiece(), queue);
            }
        }
    }

    public int count() {
        return count;
    }

    /** The piece of a particle, or -1 if no tet uses it. */
    public int of(int particle) {
        return pieceOf[particle];
    }

    void copied(int particle, int copy) {
        particles = copy + 1;
        if (particles > pieceOf.length) {
            pieceOf = Arrays.copyOf(pieceOf, particles + particles / 2);
            searchOf = Arrays.copyOf(searchOf, pieceOf.length);
        }
        pieceOf[copy] = NONE;
        move(copy, pieceOf[particle]);
    }

    /** Catches up with an edit, given the particles of the tets that it divided, parted or removed. */
    void update(IntSet touched) {
        startSearches(touched);
        int before = count;
        for (int i = 0; i < reached.size(); i++) {
            if (running[pieceOf[reached.get(i)]] > 1) {
                visit(reached.get(i));
            }
        }
        for (int i = 0; count > before && i < reached.size(); i++) {
            int piece = found[root(searchOf[reached.get(i)])];
            if (piece != NONE) {
                move(reached.get(i), piece);
            }
        }
        for (int piece = count - 1; piece >= 0; piece--) {
            running[piece] = 0;
            if (sizes[piece] == 0) {
                fillGap(piece);
            }
        }
    }

    private void startSearches(IntSet touched) {
        if (joined.length < touched.size()) {
            joined = new int[2 * touched.size()];
            waiting = new int[joined.length];
            found = new int[joined.length];
        }
        reached.clear();
        for (int i = 0; i < touched.size(); i++) {
            int particle = touched.get(i);
            if (tets.firstCorner(particle) == Tets.NONE) {
                move(particle, NONE);
            } else {
                int search = reached.size();
                reached.add(particle);
                searchOf[particle] = search;
                joined[search] = search;
                waiting[search] = 1;
                found[search] = NONE;
                running[pieceOf[particle]]++;
            }
        }
    }

    private void visit(int particle) {
        int search = root(searchOf[particle]);
        for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
            for (int turn = 1; turn < 4; turn++) {
                int next = tets.particleAt(corner ^ turn);
                if (reached.add(next)) {
                    searchOf[next] = search;
                    waiting[search]++;
                } else if (root(searchOf[next]) != search) {
                    int other = root(searchOf[next]);
                    joined[other] = search;
                    waiting[search] += waiting[other];
                    running[pieceOf[particle]]--;
                }
            }
        }
        if (--waiting[search] == 0 && running[pieceOf[particle]] > 1) {
            running[pieceOf[particle]]--;
            found[search] = newPiece();
        }
    }

    private int root(int search) {
        int at = search;
        while (joined[at] != at) {
            joined[at] = joined[joined[at]];
            at = joined[at];
        }
        return at;
    }

    private void fill(int first, int piece, IntList queue) {
        queue.clear();
        queue.add(first);
        move(first, piece);
        for (int i = 0; i < queue.size(); i++) {
            for (int corner = tets.firstCorner(queue.get(i)); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
                for (int turn = 1; turn < 4; turn++) {
                    int next = tets.particleAt(corner ^ turn);
                    if (pieceOf[next] == NONE) {
                        move(next, piece);
                        queue.add(next);
                    }
                }
            }
        }
    }

    private int newPiece() {
        if (count == sizes.length) {
            sizes = Arrays.copyOf(sizes, 2 * count);
            running = Arrays.copyOf(running, 2 * count);
        }
        return count++;
    }

    /** Gives the last piece the number of one that is gone. */
    private void fillGap(int gone) {
        count--;
        for (int particle = 0; sizes[count] > 0 && particle < particles; particle++) {
            if (pieceOf[particle] == count) {
                move(particle, gone);
            }
        }
    }

    private void move(int particle, int piece) {
        if (pieceOf[particle] != NONE) {
            sizes[pieceOf[particle]]--;
        }
        pieceOf[particle] = piece;
        if (piece != NONE) {
            sizes[piece]++;
        }
    }

    /** The numbers of pieces depend on the order of the cuts, so they are stored. */
    void transfer(Archive archive, int particleCount) {
        particles = particleCount;
        count = archive.integer(count, 0, particles + 1);
        pieceOf = archive.ints(pieceOf, particles, NONE, count);
        if (!archive.isReading()) {
            return;
        }
        searchOf = new int[pieceOf.length];
        sizes = new int[count + 1];
        running = new int[sizes.length];
        for (int particle = 0; particle < particles; particle++) {
            archive.require((pieceOf[particle] == NONE) == (tets.firstCorner(particle) == Tets.NONE), FAULT);
            for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
                archive.require(pieceOf[tets.particleAt(corner & ~3)] == pieceOf[particle], FAULT);
            }
            if (pieceOf[particle] != NONE) {
                sizes[pieceOf[particle]]++;
            }
        }
        archive.require(Arrays.stream(sizes, 0, count).allMatch(size -> size > 0), FAULT);
    }
}
