package dev.sinew.cli.common;

import dev.sinew.m2.format.M2;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which reader a file goes to: by its first bytes or, when those say nothing, by its name. */
public enum FileKind {
    /** glTF, and the formats for which that reader says how to convert them. */
    GLTF(
            "(?s)glTF.*|Kaydara FBX.*|; FBX.*|BLENDER.*|(\u00ef\u00bb\u00bf)?\\s*\\{.*|.*<COLLADA.*",
            "glb|gltf|vrm|fbx|dae|blend"),
    /** M2, and the archives and siblings that are mistaken for it. */
    M2("(?s)(MD20|MD21|PTCH|MPQ|SKIN|BLP2|AFM2|SKL1).*", "m2|mdx|mpq|skin|anim|skel|blp"),
    /** Anything else, such as a tet mesh. */
    OTHER("", "");

    private static final int HEAD = 256;

    private final Pattern start;
    private final Pattern name;

    FileKind(String start, String extensions) {
        this.start = Pattern.compile(start);
        this.name = Pattern.compile("(?is).*\\.(" + extensions + ")");
    }

    /** Looks at a file. One that cannot be read goes by its name, and its reader then gives the cause. */
    public static FileKind of(Path file) {
        String head = head(file);
        return Stream.of(GLTF, M2)
                .filter(kind -> kind.start.matcher(head).matches())
                .findFirst()
                .or(() -> Stream.of(GLTF, M2)
                        .filter(kind -> kind.name.matcher(file.toString()).matches())
                        .findFirst())
                .orElse(OTHER);
    }

    private static String head(Path file) {
        try (InputStream in = Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            return new String(in.readNBytes(HEAD), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
