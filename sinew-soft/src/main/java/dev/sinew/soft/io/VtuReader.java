package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Decimals;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads VTK's XML unstructured grid or polygonal data: text, base64 or appended, plain or compressed with zlib. */
final class VtuReader {
    /** A DataArray element. The offset is into the appended data, or -1. */
    private record DataArray(String name, Scalar type, boolean ascii, long offset, String text, int line) {}

    private static final class Piece {
        final Map<String, DataArray> arrays = new HashMap<>();
        long points;
        long cells;
        long polygons;
        long strips;
        String uvName = "";
        int uvComponents;
        /** The roles of the arrays that may hold regions, by rank. */
        final NavigableMap<Integer, String> tags = new TreeMap<>();
    }

    private final Cursor in;
    private final List<Piece> pieces = new ArrayList<>();
    private final TreeSet<Long> offsets = new TreeSet<>();
    private final int appendedAt;
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private Scalar header = Scalar.UINT32;
    private String compressor = "";
    private boolean raw;

    VtuReader(Cursor in) {
        this.in = in;
        int element = in.find("<AppendedData", 0);
        appendedAt = element < 0 ? -1 : in.find(">", element) + 1;
    }

    FileCells read() {
        try {
            parse();
        } catch (XMLStreamException e) {
            String message = String.valueOf(e.getMessage());
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNumber() + ": ";
            throw new BadInputException(
                    in.file(),
                    line + "the XML is damaged or cut short. "
                            + message.substring(message.lastIndexOf('\n') + 1).replace("Message: ", ""),
                    e);
        }
        FileCells mesh = new FileCells(in.file());
        VtuData data = new VtuData(in.file(), order, header, compressor, in.bytes().length);
        for (Piece piece : pieces) {
            if (piece.cells + piece.polygons + piece.strips > 0) {
                int base = mesh.pointCount();
                VtkCells.Array points = open(piece, "points", data);
                for (int i = 0, count = points.in().count(piece.points); i < count; i++) {
                    mesh.point(points.in(), (long) base + i, points.type());
                }
                addCells(mesh, piece, data, base);
            }
        }
        return mesh;
    }

    private void addCells(FileCells mesh, Piece piece, VtuData data, int base) {
        if (piece.cells > 0) {
            VtkCells.Array types = open(piece, "cells types", data);
            VtkCells.add(
                    mesh,
                    types.in().count(piece.cells),
                    types::next,
                    open(piece, "cells offsets", data),
                    open(piece, "cells connectivity", data),
                    VtkCells.regions(piece.tags).stream()
                            .map(role -> open(piece, role, data))
                            .toList(),
                    base);
        }
        for (String section : List.of("polys", "strips")) {
            long count = section.equals("polys") ? piece.polygons : piece.strips;
            long type = section.equals("polys") ? VtkCells.POLYGON : VtkCells.STRIP;
            if (count > 0) {
                VtkCells.Array ends = open(piece, section + " offsets", data);
                VtkCells.Array points = open(piece, section + " connectivity", data);
                VtkCells.add(mesh, ends.in().count(count), () -> type, ends, points, List.of(), base);
            }
        }
        if (piece.uvComponents > 0) {
            VtkCells.Array uvs = open(piece, "UVs", data);
            mesh.pointUvs(uvs.in(), piece.points, piece.uvComponents, uvs.type());
        }
    }

    private void parse() throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // Raw appended data is not XML, so the parser never sees it.
        int length = appendedAt > 0 ? appendedAt : in.bytes().length;
        int start = in.find("<", 0);
        XMLStreamReader xml = factory.createXMLStreamReader(new InputStreamReader(
                new ByteArrayInputStream(in.bytes(), start, length - start), StandardCharsets.UTF_8));
        String section = "";
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                switch (xml.getLocalName()) {
                    case "VTKFile" -> readRoot(xml);
                    case "Piece" -> {
                        Piece piece = new Piece();
                        piece.points = number(xml, "NumberOfPoints", 0);
                        piece.cells = number(xml, "NumberOfCells", 0);
                        piece.polygons = number(xml, "NumberOfPolys", 0);
                        piece.strips = number(xml, "NumberOfStrips", 0);
                        pieces.add(piece);
                    }
                    case "DataArray" -> readArray(xml, section);
                    case "AppendedData" -> {
                        raw = attribute(xml, "encoding").equalsIgnoreCase("raw");
                        return;
                    }
                    case "PointData" -> {
                        section = xml.getLocalName();
                        if (!pieces.isEmpty()) {
                            pieces.get(pieces.size() - 1).uvName = attribute(xml, "TCoords");
                        }
                    }
                    case "Points", "Cells", "Verts", "Lines", "Strips", "Polys", "CellData", "FieldData" ->
                        section = xml.getLocalName();
                    default -> {}
                }
            }
        }
    }

    private void readRoot(XMLStreamReader xml) {
        if (!attribute(xml, "type").matches("(?i)UnstructuredGrid|PolyData")) {
            throw error(
                    xml,
                    "the data set is " + Decimals.quote(attribute(xml, "type"))
                            + ". It must be an UnstructuredGrid or PolyData, as ParaView's Tetrahedralize filter makes");
        }
        order = attribute(xml, "byte_order").equalsIgnoreCase("BigEndian")
                ? ByteOrder.BIG_ENDIAN
                : ByteOrder.LITTLE_ENDIAN;
        header = attribute(xml, "header_type").endsWith("64") ? Scalar.INT64 : Scalar.UINT32;
        compressor = attribute(xml, "compressor");
    }

    private void readArray(XMLStreamReader xml, String section) throws XMLStreamException {
        String format = attribute(xml, "format").toLowerCase(Locale.ROOT);
        long offset = format.equals("appended") ? number(xml, "offset", 0) : -1;
        offsets.add(offset);
        String name = attribute(xml, "Name");
        Optional<Scalar> type = Scalar.named(attribute(xml, "type"));
        if (pieces.isEmpty() || type.isEmpty()) {
            return;
        }
        Piece piece = pieces.get(pieces.size() - 1);
        String role = section.equals("Points") ? "points" : (section + " " + name).toLowerCase(Locale.ROOT);
        if (section.equals("CellData")
                && number(xml, "NumberOfComponents", 1) == 1
                && VtkCells.regionRank(name) > 0
                && !piece.tags.containsKey(VtkCells.regionRank(name))) {
            role = "cell array " + name;
            piece.tags.put(VtkCells.regionRank(name), role);
        } else if (section.equals("PointData") && !name.isEmpty() && name.equals(piece.uvName)) {
            role = "UVs";
            piece.uvComponents = (int) Math.min(3, number(xml, "NumberOfComponents", 1));
        } else if (!section.matches("Points|Cells|Polys|Strips")) {
            return;
        }
        int line = xml.getLocation().getLineNumber();
        StringBuilder text = new StringBuilder();
        for (int event = xml.next();
                event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT;
                event = xml.next()) {
            if (xml.isCharacters()) {
                text.append(xml.getText());
            }
        }
        boolean ascii = offset < 0 && !format.equals("binary");
        piece.arrays.put(role, new DataArray(role, type.get(), ascii, offset, text.toString(), line));
    }

    private VtkCells.Array open(Piece piece, String role, VtuData data) {
        DataArray array = piece.arrays.get(role);
        if (array == null) {
            throw new BadInputException(in.file(), "a piece has no array of " + role);
        }
        if (array.ascii) {
            return new VtkCells.Array(Cursor.within(in.file(), array.text, array.line), array.type);
        }
        byte[] stored = array.offset < 0 ? data.base64(array.text) : appended(array.offset, data);
        Cursor values = new Cursor(in.file() + " (" + array.name + ")", data.unpack(stored));
        values.binary(order);
        values.seek(0);
        return new VtkCells.Array(values, array.type);
    }

    private byte[] appended(long offset, VtuData data) {
        byte[] bytes = in.bytes();
        int first = appendedAt <= 0 ? 0 : in.find("_", appendedAt) + 1;
        Long next = offsets.higher(offset);
        long end = next != null ? first + next : raw ? bytes.length : in.find("<", first);
        if (first == 0 || offset > bytes.length || first + offset > end || end > bytes.length) {
            throw new BadInputException(in.file(), "the appended data is missing or cut short");
        }
        data.account(end - first - offset);
        byte[] stored = Arrays.copyOfRange(bytes, (int) (first + offset), (int) end);
        return raw ? stored : data.base64(new String(stored, StandardCharsets.ISO_8859_1));
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "").strip();
    }

    private long number(XMLStreamReader xml, String name, long absent) {
        String value = attribute(xml, name);
        if (!value.matches("\\d{0,15}")) {
            throw error(xml, name + " is " + Decimals.quote(value) + ", which is not a count");
        }
        return value.isEmpty() ? absent : Long.parseLong(value);
    }

    private BadInputException error(XMLStreamReader xml, String cause) {
        return new BadInputException(in.file(), "line " + xml.getLocation().getLineNumber() + ": " + cause);
    }
}
