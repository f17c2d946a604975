package dev.sinew.soft.body;

import dev.sinew.soft.internal.Archive;
import java.util.ArrayList;
import java.util.List;

/** Has a world's links pull. */
final class Links implements Stage {
    private final List<Tissue> tissues;
    private final List<Link> links = new ArrayList<>();
    private int substeps;
    private double substepSeconds;

    Links(List<Tissue> tissues) {
        this.tissues = tissues;
    }

    /** Those that hold, in the order that they were made. */
    List<Link> holding() {
        return links.stream().filter(link -> link.state() == Link.State.HOLDING).toList();
    }

    /** The same during a step, with no copy. */
    List<Link> pulling() {
        return links;
    }

    Link add(Link link) {
        if (!tissues.containsAll(link.tissues())) {
            throw new IllegalArgumentException("An anchor is in a body that is not in this world");
        }
        links.add(link);
        return link;
    }

    /** Follows a body to another world: the links that hold only it go too, and those to other bodies are released. */
    void handOver(Tissue tissue, Links other) {
        for (Link link : holding()) {
            if (link.tissues().contains(tissue)) {
                links.remove(link);
                if (link.tissues().stream().allMatch(tissue::equals)) {
                    other.add(link);
                } else {
                    link.release();
                }
            }
        }
    }

    /** Cuts the links of a body that a surface crosses. */
    void cut(Tissue tissue, Cut cut) {
        for (Link link : links) {
            if (link.tissues().contains(tissue)) {
                link.cut(cut);
            }
        }
    }

    @Override
    public void begin(float seconds, int substeps) {
        this.substeps = substeps;
        substepSeconds = (double) seconds / substeps;
        for (int i = links.size() - 1; i >= 0; i--) {
            if (links.get(i).state() == Link.State.HOLDING) {
                links.get(i).begin();
            } else {
                links.remove(i);
            }
        }
    }

    @Override
    public void project(int substep) {
        for (int i = 0; i < links.size(); i++) {
            links.get(i).pull(substepSeconds, (substep + 1.0) / substeps);
        }
    }

    @Override
    public void end() {
        for (int i = 0; i < links.size(); i++) {
            links.get(i).end(substeps);
        }
    }

    void transfer(Archive archive) {
        archive.objects(archive.isReading() ? links : holding(), link -> Link.transfer(archive, tissues, link));
    }
}
