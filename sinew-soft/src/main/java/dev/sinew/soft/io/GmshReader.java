package dev.sinew.soft.io;

import dev.sinew.core.support.Decimals;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Reads Gmsh's MSH 1, 2 and 4.1, text and binary. A region is a physical tag or, failing that, an entity's. */
final class GmshReader {
    private final Cursor in;
    private final FileCells mesh;
    private final Map<Long, Long> regions = new HashMap<>();
    private int version = 1;
    private Scalar size = Scalar.INT64;

    GmshReader(Cursor in) {
        this.in = in;
        mesh = new FileCells(in.file());
    }

    FileCells read() {
        while (!in.atEnd()) {
            String section = in.word();
            if (!section.startsWith("$")) {
                throw in.error("expected a section such as $Nodes, but found " + Decimals.quote(section));
            }
            String end = "$End" + section.substring(1);
            if (readSection(section.toLowerCase(Locale.ROOT))) {
                in.expect(end);
            } else {
                in.skipPast(end);
            }
        }
        return mesh;
    }

    private boolean readSection(String section) {
        switch (section) {
            case "$meshformat" -> readFormat();
            case "$entities" -> readEntities(false);
            case "$partitionedentities" -> readEntities(true);
            case "$nod", "$nodes", "$parametricnodes" -> {
                if (version == 4) {
                    readNodeBlocks();
                } else {
                    readNodes(section.equals("$parametricnodes"));
                }
            }
            case "$elm", "$elements" -> {
                if (version == 4) {
                    readElementBlocks();
                } else {
                    readElements();
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readFormat() {
        float number = in.real();
        if (!(number >= 2 && number < 3) && number != 4.1f) {
            throw in.error("MSH version " + number + " cannot be read. Save it again: gmsh FILE -save -format msh41");
        }
        version = (int) number;
        boolean binary = in.integer() != 0;
        size = in.integer() == 4 ? Scalar.UINT32 : Scalar.INT64;
        if (binary) {
            in.restOfLine();
            in.binary(ByteOrder.LITTLE_ENDIAN);
            if (in.whole(Scalar.INT32) != 1) {
                in.binary(ByteOrder.BIG_ENDIAN);
            }
        }
    }

    private int countLine() {
        int count = in.count(in.integer());
        in.restOfLine();
        return count;
    }

    private int count() {
        return in.count(in.whole(size));
    }

    private void readEntities(boolean partitioned) {
        in.restOfLine();
        if (partitioned) {
            in.skip(1, size);
            in.skip(2L * count(), Scalar.INT32);
        }
        int[] counts = {count(), count(), count(), count()};
        for (int dimension = 0; dimension < 4; dimension++) {
            for (int i = 0; i < counts[dimension]; i++) {
                long entity = in.whole(Scalar.INT32);
                long parent = entity;
                if (partitioned) {
                    in.skip(1, Scalar.INT32);
                    parent = in.whole(Scalar.INT32);
                    in.skip(count(), Scalar.INT32);
                }
                in.skip(dimension == 0 ? 3 : 6, Scalar.FLOAT64);
                for (int tags = count(); tags > 0; tags--) {
                    long tag = in.whole(Scalar.INT32);
                    if (dimension == 3) {
                        regions.putIfAbsent(entity, tag);
                    }
                }
                if (dimension == 3) {
                    regions.putIfAbsent(entity, regions.getOrDefault(parent, parent));
                }
                in.skip(dimension == 0 ? 0 : count(), Scalar.INT32);
            }
        }
    }

    private int blockCount() {
        in.restOfLine();
        int blocks = count();
        in.skip(3, size);
        return blocks;
    }

    private void readNodes(boolean parametric) {
        for (int left = countLine(); left > 0; left--) {
            mesh.point(in, in.whole(Scalar.INT32), Scalar.FLOAT64);
            if (parametric) {
                // The node's entity, and its place along that curve or on that surface.
                long dimension = in.whole(Scalar.INT32);
                in.skip(1, Scalar.INT32);
                in.skip(dimension < 3 ? dimension : 0, Scalar.FLOAT64);
            }
        }
    }

    private void readNodeBlocks() {
        for (int blocks = blockCount(); blocks > 0; blocks--) {
            long dimension = in.whole(Scalar.INT32);
            in.skip(1, Scalar.INT32);
            boolean parametric = in.whole(Scalar.INT32) != 0;
            int count = count();
            Cursor numbers = in.copy();
            in.skip(count, size);
            for (int i = 0; i < count; i++) {
                mesh.point(in, numbers.whole(size), Scalar.FLOAT64);
                in.skip(parametric ? dimension : 0, Scalar.FLOAT64);
            }
        }
    }

    private void readElementBlocks() {
        for (int blocks = blockCount(); blocks > 0; blocks--) {
            in.skip(1, Scalar.INT32);
            long entity = in.whole(Scalar.INT32);
            long type = in.whole(Scalar.INT32);
            for (int left = count(); left > 0; left--) {
                in.skip(1, size);
                readNodesOf(type, size, regions.getOrDefault(entity, entity));
            }
        }
    }

    private void readElements() {
        // These versions write an element again for each further physical group that holds it.
        mesh.dropRepeats();
        for (int left = countLine(); left > 0; ) {
            if (in.isBinary()) {
                long type = in.whole(Scalar.INT32);
                int run = in.count(in.whole(Scalar.INT32));
                int tags = in.count(in.whole(Scalar.INT32));
                for (; run > 0; run--, left--) {
                    in.skip(1, Scalar.INT32);
                    readNodesOf(type, Scalar.INT32, readRegion(tags));
                }
            } else {
                in.integer();
                long type = in.integer();
                // Version 1 has two tags and then the number of nodes.
                readNodesOf(type, Scalar.INT32, readRegion(version == 1 ? 3 : in.count(in.integer())));
                left--;
            }
        }
    }

    private long readRegion(int tags) {
        long region = 0;
        for (int i = 0; i < tags; i++) {
            long tag = in.whole(Scalar.INT32);
            region = i < 2 && region == 0 ? tag : region;
        }
        return region;
    }

    private void readNodesOf(long type, Scalar index, long region) {
        GmshElement element = GmshElement.of(type)
                .orElseThrow(() -> in.error("element type " + type
                        + " is not a point, line, triangle, quad, tet, hexahedron, prism or pyramid"));
        mesh.add(element.shape(), mesh.points(in, element.shape().corners, index, 0), region);
        if (in.isBinary()) {
            in.skip(element.nodes() - element.shape().corners, index);
        } else {
            in.restOfLine();
        }
    }
}
