package dev.sinew.gltf.internal.read;

import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;
import dev.sinew.gltf.internal.Component;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A document's buffers, views and accessors, with every offset and count checked against the bytes present. */
final class Buffers {
    /** Some exporters count padding that they do not write. */
    private static final int PADDING = 3;

    private final Json root;
    private final @Nullable ByteBuffer binary;
    private final Resources resources;
    private final Budget budget;
    private final Map<String, ByteBuffer> files = new HashMap<>();
    private final Map<Integer, ByteBuffer> buffers = new HashMap<>();
    private final Map<Integer, ByteBuffer> views = new HashMap<>();
    private final List<Accessor> accessors = new ArrayList<>();

    Buffers(Container container, Resources resources, Budget budget) {
        this.root = container.root();
        this.binary = container.binary();
        this.resources = resources;
        this.budget = budget;
        for (Json accessor : root.get("accessors").items()) {
            accessors.add(parse(accessor));
        }
    }

    /** The accessor that an index names. */
    Accessor accessor(Json index) {
        return accessors.get(index.indexIn(root.get("accessors")));
    }

    /** The bytes of the buffer view that an index names, decompressed. Its position must be left alone. */
    ByteBuffer view(Json index) {
        Json all = root.get("bufferViews");
        return views.computeIfAbsent(index.indexIn(all), i -> {
            Json view = all.at(i);
            Json packed = view.extension(Meshopt.KHR).or(view.extension(Meshopt.EXT));
            return packed.present() ? Meshopt.decode(packed, range(packed), budget) : range(view);
        });
    }

    static byte[] copy(ByteBuffer view) {
        byte[] bytes = new byte[view.limit()];
        view.get(0, bytes);
        return bytes;
    }

    private ByteBuffer range(Json view) {
        int index = view.get("buffer").indexIn(root.get("buffers"));
        ByteBuffer buffer = buffers.computeIfAbsent(index, this::load);
        return slice(view, buffer, view.get("byteLength").count(), "buffer");
    }

    private ByteBuffer load(int index) {
        Json buffer = root.get("buffers").at(index);
        String uri = buffer.get("uri").text("");
        ByteBuffer bytes;
        if (uri.isEmpty()) {
            if (binary == null || index > 0) {
                throw buffer.bad("has no uri, and the file has no binary chunk for it");
            }
            bytes = binary;
        } else if (Resources.isData(uri)) {
            bytes = ByteBuffer.wrap(resources.read(uri));
        } else {
            bytes = files.computeIfAbsent(resources.locate(uri), path -> {
                byte[] read = resources.read(uri, path);
                budget.earn(read.length);
                return ByteBuffer.wrap(read);
            });
        }
        int declared = buffer.get("byteLength").count(0);
        if (declared - PADDING > bytes.limit()) {
            String name = uri.isEmpty() || Resources.isData(uri) ? "" : "(\"" + uri + "\") ";
            throw buffer.bad(name + "is truncated: it has " + bytes.limit() + " bytes of " + declared
                    + ". Copy or export it again");
        }
        return bytes;
    }

    private static ByteBuffer slice(Json owner, ByteBuffer whole, long length, String wholeName) {
        int offset = owner.get("byteOffset").count(0);
        if (offset + length > whole.limit()) {
            throw owner.bad("needs " + length + " bytes from offset " + offset + ", but its " + wholeName + " has only "
                    + whole.limit());
        }
        return whole.slice(offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private Accessor parse(Json accessor) {
        Component component = component(accessor);
        int width = width(accessor.get("type"));
        int count = accessor.get("count").count();
        boolean normalised = accessor.get("normalized").flag(false);
        ByteBuffer data = null;
        int size = width * component.bytes();
        int stride = size;
        Json view = accessor.get("bufferView");
        if (view.present()) {
            Json given = view.in(root.get("bufferViews")).get("byteStride");
            stride = given.count(0) == 0 || count == 1 ? size : given.count();
            if (stride < size) {
                throw given.bad("is " + stride + ", but an element of " + accessor + " takes " + size + " bytes");
            }
            data = slice(accessor, view(view), count == 0 ? 0 : (count - 1L) * stride + size, "buffer view");
        }
        Json sparse = accessor.get("sparse");
        if (sparse.get("count").count(0) == 0) {
            return new Accessor(data, stride, component, normalised, width, count, null);
        }
        int replaced = sparse.get("count").count();
        if (replaced > count) {
            throw sparse.bad("has " + replaced + " elements, more than its accessor's " + count);
        }
        Accessor indices = packed(sparse.get("indices"), component(sparse.get("indices")), false, 1, replaced);
        budget.spend(sparse, replaced);
        for (int index : indices.ints()) {
            if (index < 0 || index >= count) {
                throw sparse.bad("has index " + index + ", which is out of range: there are " + count + " elements");
            }
        }
        Accessor values = packed(sparse.get("values"), component, normalised, width, replaced);
        return new Accessor(data, stride, component, normalised, width, count, new Accessor.Sparse(indices, values));
    }

    private Accessor packed(Json owner, Component component, boolean normalised, int width, int count) {
        int size = width * component.bytes();
        ByteBuffer data = slice(owner, view(owner.get("bufferView")), (long) count * size, "buffer view");
        return new Accessor(data, size, component, normalised, width, count, null);
    }

    private static Component component(Json owner) {
        int code = owner.get("componentType").count();
        for (Component component : Component.values()) {
            if (component.code() == code) {
                return component;
            }
        }
        throw owner.bad("has the unknown componentType " + code);
    }

    private static int width(Json type) {
        return switch (type.text().toUpperCase(Locale.ROOT)) {
            case "SCALAR" -> 1;
            case "VEC2" -> 2;
            case "VEC3" -> 3;
            case "VEC4", "MAT2" -> 4;
            case "MAT3" -> 9;
            case "MAT4" -> 16;
            default -> throw type.bad("is the unknown type \"" + type.text() + "\"");
        };
    }
}
