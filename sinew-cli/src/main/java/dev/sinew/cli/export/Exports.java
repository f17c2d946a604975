package dev.sinew.cli.export;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.support.Purpose;
import dev.sinew.gltf.Gltf;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells an earlier export of a model from an export of another. */
final class Exports {
    private Exports() {}

    /**
     * The name alone will not do, since many downloads are called scene.gltf, and the content alone will not, since a
     * model changes between exports. An export that records no name must have the same mesh.
     */
    static Purpose of(Model model) {
        return new Purpose(
                "Sinew's export of " + model.name(),
                file -> Gltf.exportedName(file)
                        .filter(name -> name.isEmpty() || name.equals(model.name()))
                        .filter(name -> resembles(Gltf.read(file), model, name.isEmpty()))
                        .isPresent());
    }

    private static boolean resembles(Model export, Model model, boolean needsSameMesh) {
        Set<String> before = jointNames(export);
        Set<String> now = jointNames(model);
        return 2 * now.stream().filter(before::contains).count() > Math.min(before.size(), now.size())
                && (needsSameMesh ? partSizes(export).equals(partSizes(model)) : sharesAPart(export, model));
    }

    /** Many characters share one rig. An edit seldom changes every part's size and every material's name. */
    private static boolean sharesAPart(Model export, Model model) {
        Set<String> materials = model.parts().stream()
                .map(part -> part.material().name())
                .filter(name -> !name.matches("(?i)default|material[\\W_]*\\d*"))
                .collect(Collectors.toSet());
        return export.parts().isEmpty()
                || !Collections.disjoint(Set.copyOf(partSizes(export)), partSizes(model))
                || export.parts().stream()
                        .anyMatch(part -> materials.contains(part.material().name()));
    }

    private static Set<String> jointNames(Model model) {
        return model.skeleton().joints().stream().map(Joint::name).collect(Collectors.toSet());
    }

    private static List<Integer> partSizes(Model model) {
        return model.parts().stream()
                .filter(part -> part.visible() && part.vertexCount() > 0)
                .map(MeshPart::vertexCount)
                .sorted()
                .toList();
    }
}
