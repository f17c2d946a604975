package dev.sinew.soft.internal.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** A frame for each piece of a body, and the share of each that each task moves. Both are reused as pieces change. */
final class Frames {
    private final Partition partition;
    private final List<PieceFrame> frames = new ArrayList<>();
    private final List<Share> shares = new ArrayList<>();
    private final int[] firstShare;
    private final int[] firstGroup;
    private int[] shareOfPiece = new int[0];
    private int count;

    Frames(Partition partition) {
        this.partition = partition;
        firstShare = new int[partition.tasks() + 1];
        firstGroup = new int[partition.tasks() + 1];
    }

    int count() {
        return count;
    }

    PieceFrame frame(int piece) {
        return frames.get(piece);
    }

    Share share(int index) {
        return shares.get(index);
    }

    /** A task's shares reach from this to the next task's. */
    int firstShare(int task) {
        return firstShare[task];
    }

    int shareCount() {
        return firstShare[firstShare.length - 1];
    }

    int firstGroup(int task) {
        return firstGroup[task];
    }

    /** Sorts the particles by piece, which is negative for one that no tet uses. */
    void divide(int particles, int pieces, IntUnaryOperator pieceOf, BitSet hollow) {
        count = pieces;
        while (frames.size() < pieces) {
            frames.add(new PieceFrame());
        }
        if (shareOfPiece.length < pieces) {
            shareOfPiece = new int[2 * pieces];
        }
        Arrays.fill(shareOfPiece, -1);
        for (int piece = 0; piece < pieces; piece++) {
            frames.get(piece).size = 0;
            frames.get(piece).film = true;
        }
        int groups = Particles.groups(particles);
        int group = 0;
        int used = 0;
        for (int task = 0; task < partition.tasks(); task++) {
            while (group < groups && partition.taskOfGroup(group) == task) {
                group++;
            }
            int end = Math.min(particles, group * Particles.LANES);
            for (int particle = firstGroup[task] * Particles.LANES; particle < end; particle++) {
                int piece = pieceOf.applyAsInt(particle);
                if (piece >= 0) {
                    if (shareOfPiece[piece] < firstShare[task]) {
                        open(used, frames.get(piece)).particle = particle;
                        shareOfPiece[piece] = used++;
                    }
                    shares.get(shareOfPiece[piece]).add(particle);
                    PieceFrame frame = frames.get(piece);
                    frame.size++;
                    frame.film = frame.film && hollow.get(particle);
                }
            }
            firstGroup[task + 1] = group;
            firstShare[task + 1] = used;
        }
    }

    /** Adds some of the shares' sums to their frames', in an order that no thread can change. */
    void addSums(int from, int to) {
        for (int i = 0; i < shareCount(); i++) {
            Share share = shares.get(i);
            share.addSums(from, to, share.frame.sums);
        }
    }

    /** The same for their {@linkplain Share#heldForce held forces}. */
    void addHeldForces() {
        for (int i = 0; i < shareCount(); i++) {
            Share share = shares.get(i);
            for (int k = 0; k < 6; k++) {
                share.frame.sums[PieceFrame.HELD_FORCE + k] += share.heldForce[k];
            }
        }
    }

    /** The greatest of the shares' {@linkplain Share#slips slips}. */
    float greatestSlip() {
        float greatest = 0;
        for (int i = 0; i < shareCount(); i++) {
            for (float slip : shares.get(i).slips) {
                greatest = slip > greatest ? slip : greatest;
            }
        }
        return greatest;
    }

    private PieceFrame open(int index, PieceFrame frame) {
        if (index == shares.size()) {
            shares.add(new Share(frame));
        }
        shares.get(index).frame = frame;
        shares.get(index).size = 0;
        return frame;
    }
}
