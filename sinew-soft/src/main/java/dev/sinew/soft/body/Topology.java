package dev.sinew.soft.body;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Partition;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Arrays;

/**
 * Which tets still exist, which faces still join them, and which particle each corner uses.
 *
 * <p>Cutting only unjoins faces. {@link #separate} then gives each fan of tets round a particle
 * that faces no longer join a particle of its own, which is why nothing can hang by a point or an
 * edge. Particles are in the solver's order. A <em>corner</em> is {@code tet * 4 + cornerOfTet}.
 */
final class Topology {
    /** Told what {@link #separate} does. */
    interface Listener {
        /** Makes a copy of a particle and returns its index, the next unused one. */
        int duplicate(int particle);

        void moved(int corner, int particle);

        /** The set of tets round a particle has changed. */
        void reshaped(int particle);
    }

    /** A cut that would free this many tets or fewer from a larger piece leaves them joined. */
    private static final int CRUMB = 4;

    private final TetMesh mesh;
    private final int[] particleAt;
    private final int[] joinedTo;
    private final boolean[] removed;

    /** For each of the mesh's particles, the corners that use it or any copy of it. */
    private final int[] firstOfStar;

    private final int[] stars;
    private final IntList origins = new IntList();
    private final IntList opened = new IntList();
    private final IntList severed = new IntList();
    private final IntList touched = new IntList();
    /** Particles at which the mesh itself has tets that meet only by a point or an edge, until the first cut. */
    private final IntList hinges = new IntList();

    private final IntList frontier = new IntList();
    private final IntList fan = new IntList();
    private final int[] tetVisit;
    private int[] particleVisit;
    private int visit;
    private int revision;
    private int remaining;

    Topology(TetMesh mesh, Partition partition) {
        this.mesh = mesh;
        remaining = mesh.tetCount();
        particleAt = new int[4 * remaining];
        joinedTo = new int[4 * remaining];
        removed = new boolean[remaining];
        tetVisit = new int[remaining];
        particleVisit = new int[mesh.particleCount()];
        firstOfStar = new int[mesh.particleCount() + 1];
        for (int corner = 0; corner < particleAt.length; corner++) {
            particleAt[corner] = partition.rank(mesh.corner(corner >> 2, corner & 3));
            joinedTo[corner] = mesh.neighbour(corner);
            if (joinedTo[corner] < 0) {
                opened.add(corner);
            }
            firstOfStar[mesh.corner(corner >> 2, corner & 3) + 1]++;
        }
        for (int particle = 0; particle < mesh.particleCount(); particle++) {
            firstOfStar[particle + 1] += firstOfStar[particle];
            origins.add(partition.meshParticle(particle));
        }
        stars = new int[particleAt.length];
        int[] next = firstOfStar.clone();
        for (int corner = 0; corner < particleAt.length; corner++) {
            stars[next[mesh.corner(corner >> 2, corner & 3)]++] = corner;
        }
    }

    int tetCount() {
        return removed.length;
    }

    int remainingTets() {
        return remaining;
    }

    int revision() {
        return revision;
    }

    boolean exists(int tet) {
        return !removed[tet];
    }

    int particleAt(int corner) {
        return particleAt[corner];
    }

    int faceParticle(int face, int cornerInFace) {
        return particleAt[(face & ~3) + WedgeUvLayout.tetCorner(face & 3, cornerInFace)];
    }

    /** The face that this one is joined to, or -1. */
    int joinedTo(int face) {
        return joinedTo[face];
    }

    /** Every face that is or was open, the mesh's boundary first. It only grows: skip the faces of removed tets. */
    IntList openedFaces() {
        return opened;
    }

    /** The particle of the mesh that this one is, or is a copy of. */
    int origin(int particle) {
        return origins.get(particle);
    }

    /** Fills {@code dest} with the corners of existing tets that use a particle. */
    IntList star(int particle, IntList dest) {
        dest.clear();
        int origin = origins.get(particle);
        for (int i = firstOfStar[origin]; i < firstOfStar[origin + 1]; i++) {
            if (particleAt[stars[i]] == particle && !removed[stars[i] >> 2]) {
                dest.add(stars[i]);
            }
        }
        return dest;
    }

    void sever(int face) {
        if (joinedTo[face] >= 0) {
            severed.add(face);
            unjoin(face);
        }
    }

    void remove(int tet) {
        removed[tet] = true;
        remaining--;
        for (int i = 4 * tet; i < 4 * tet + 4; i++) {
            touched.add(particleAt[i]);
            if (joinedTo[i] >= 0) {
                opened.add(joinedTo[i]);
                unjoin(i);
            }
        }
    }

    /** Has the first cut part whatever the mesh joins by a point or an edge, which would otherwise bridge that cut. */
    void findHinges() {
        for (int particle = 0; particle < origins.size(); particle++) {
            if (star(particle, fan).size() > 0) {
                visit++;
                flood(fan.get(0), particle);
                if (frontier.size() < fan.size()) {
                    hinges.add(particle);
                }
            }
        }
    }

    /** Splits particles after a run of severing and removing. Returns the faces that were opened. */
    int separate(Listener listener) {
        for (int i = 0; i < severed.size(); i++) {
            int face = severed.get(i);
            int other = mesh.neighbour(face);
            if (isCrumb(face >> 2) != isCrumb(other >> 2)) {
                joinedTo[face] = other;
                joinedTo[other] = face;
            }
        }
        int before = opened.size();
        for (int i = 0; i < severed.size(); i++) {
            if (joinedTo[severed.get(i)] < 0) {
                opened.add(severed.get(i));
                opened.add(mesh.neighbour(severed.get(i)));
                for (int corner = 0; corner < 3; corner++) {
                    touched.add(faceParticle(severed.get(i), corner));
                }
            }
        }
        if (touched.size() > 0) {
            revision++;
            for (int i = 0; i < hinges.size(); i++) {
                touched.add(hinges.get(i));
            }
            hinges.clear();
        }
        if (particleVisit.length < origins.size()) {
            particleVisit = Arrays.copyOf(particleVisit, 2 * origins.size());
        }
        for (int i = 0; i < touched.size(); i++) {
            if (particleVisit[touched.get(i)] != revision) {
                particleVisit[touched.get(i)] = revision;
                split(touched.get(i), listener);
            }
        }
        severed.clear();
        touched.clear();
        return (opened.size() - before) / 2;
    }

    private void unjoin(int face) {
        joinedTo[joinedTo[face]] = -1;
        joinedTo[face] = -1;
    }

    private boolean isCrumb(int tet) {
        frontier.clear();
        frontier.add(tet);
        tetVisit[tet] = ++visit;
        for (int i = 0; i < frontier.size() && frontier.size() <= CRUMB; i++) {
            for (int slot = 0; slot < 4; slot++) {
                int other = joinedTo[4 * frontier.get(i) + slot];
                if (other >= 0 && tetVisit[other >> 2] != visit) {
                    tetVisit[other >> 2] = visit;
                    frontier.add(other >> 2);
                }
            }
        }
        return frontier.size() <= CRUMB;
    }

    private void split(int particle, Listener listener) {
        star(particle, fan);
        visit++;
        for (int i = 0; i < fan.size(); i++) {
            if (tetVisit[fan.get(i) >> 2] == visit) {
                continue;
            }
            flood(fan.get(i), particle);
            if (i > 0) {
                int copy = listener.duplicate(particle);
                origins.add(origins.get(particle));
                for (int k = 0; k < frontier.size(); k++) {
                    particleAt[frontier.get(k)] = copy;
                    listener.moved(frontier.get(k), copy);
                }
                listener.reshaped(copy);
            }
        }
        listener.reshaped(particle);
    }

    /** Leaves in the frontier the corners at a particle that faces join to the first. */
    private void flood(int first, int particle) {
        frontier.clear();
        frontier.add(first);
        tetVisit[first >> 2] = visit;
        for (int i = 0; i < frontier.size(); i++) {
            int corner = frontier.get(i);
            for (int turn = 1; turn < 4; turn++) {
                int other = joinedTo[corner ^ turn];
                if (other >= 0 && tetVisit[other >> 2] != visit) {
                    tetVisit[other >> 2] = visit;
                    int next = other & ~3;
                    while (particleAt[next] != particle) {
                        next++;
                    }
                    frontier.add(next);
                }
            }
        }
    }
}
