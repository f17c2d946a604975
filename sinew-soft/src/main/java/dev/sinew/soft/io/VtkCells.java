package dev.sinew.soft.io;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What legacy and XML VTK files share: arrays of cell types, ends, point indices and tags, in any order. */
final class VtkCells {
    /** Linear, quadratic, Lagrange and Bézier tets, which all list their corners first. */
    private static final Set<Long> TETS = Set.of(10L, 24L, 71L, 78L);

    /** The names that tools give to a cell array of regions, the likeliest first. */
    private static final List<String> REGION_NAMES = List.of(
            "region", "material", "physical", "entityid", "domain", "label", "marker", "ref", "tag", "geometrical");

    /** Numbers that can be read once, in order. */
    record Array(Cursor in, Scalar type) {
        long next() {
            return in.whole(type);
        }
    }

    private VtkCells() {}

    /** How likely a cell array is to hold regions: 0 if not at all, and more for a likelier one. */
    static int regionRank(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (int i = 0; i < REGION_NAMES.size(); i++) {
            if (lower.matches("(.*[^a-z])?(cell_?|sub)?" + REGION_NAMES.get(i) + "_?(ids?|s)?")) {
                return REGION_NAMES.size() - i;
            }
        }
        return 0;
    }

    /** From arrays by rank, the likeliest; and where that holds Gmsh's physical tags, the entities' to fall back on. */
    static <T> List<T> regions(NavigableMap<Integer, T> byRank) {
        boolean physical = !byRank.isEmpty() && byRank.lastKey() == regionRank("physical");
        return byRank.descendingMap().entrySet().stream()
                .filter(entry -> entry.getKey().equals(byRank.lastKey())
                        || (physical && entry.getKey() == regionRank("geometrical")))
                .map(Map.Entry::getValue)
                .toList();
    }

    /**
     * Adds the tets among some cells.
     *
     * @param ends where each cell's points end; null if each cell starts with its count of points
     * @param regions a cell's region is its first tag that is not 0
     * @param base the number of points in earlier pieces of the file
     */
    static void addTets(
            MeshBuilder mesh,
            int cells,
            Array types,
            @Nullable Array ends,
            Array points,
            List<Array> regions,
            int base) {
        long start = 0;
        for (int cell = 0; cell < cells; cell++) {
            long count = ends == null ? points.next() : ends.next() - start;
            start += points.in.count(count);
            long region = 0;
            for (Array tags : regions) {
                long tag = tags.next();
                region = region == 0 ? tag : region;
            }
            if (TETS.contains(types.next())) {
                if (count < 4) {
                    throw points.in.error("cell " + cell + " is a tet, but has " + count + " points");
                }
                for (int corner = 0; corner < 4; corner++) {
                    mesh.corner(points.in, points.next(), base);
                }
                mesh.region(region);
                count -= 4;
            }
            points.in.skip(count, points.type);
        }
    }
}
