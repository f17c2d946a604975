package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.BYTE;
import static dev.sinew.gltf.Fixture.UNSIGNED_BYTE;
import static dev.sinew.gltf.Fixture.UNSIGNED_SHORT;
import static dev.sinew.gltf.Fixture.array;
import static dev.sinew.gltf.Fixture.bytesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.mesh.Texture;
import java.util.List;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;

class ReadMeshTest {
    private static MeshPart part(Fixture file) {
        return file.with("nodes", "{'mesh':0}").read().parts().get(0);
    }

    @Test
    void sparseValuesReplaceThoseOfAViewOrOfZeros() {
        Fixture file = Fixture.triangle("", ",'targets':[{'POSITION':1},{'POSITION':2}]");
        String sparse = "'sparse':{'count':1,'indices':{'componentType':5121,'bufferView':"
                + file.view(new byte[] {2}, "") + "},'values':{'bufferView':" + file.view(bytesOf(7, 8, 9), "") + "}}";
        file.accessor(0, Fixture.FLOAT, "VEC3", 3, "," + sparse);
        file.add("accessors", "{'componentType':5126,'type':'VEC3','count':3," + sparse + "}");
        List<MorphTarget> targets = part(file).morphTargets();

        assertThat(array(targets.get(0).positions())).containsExactly(0, 0, 0, 1, 0, 0, 7, 8, 9);
        assertThat(array(targets.get(1).positions())).containsExactly(0, 0, 0, 0, 0, 0, 7, 8, 9);
    }

    @Test
    void quantisedAttributesAreScaledOnlyWhenNormalised() {
        Fixture file = new Fixture().with("extensionsRequired", "'KHR_mesh_quantization'");
        file.integers(UNSIGNED_SHORT, "VEC3", false, 65535, 2, 3);
        file.accessor(
                file.view(new byte[] {127, -128, 0, 55}, ",'byteStride':4"), BYTE, "VEC3", 1, ",'normalized':true");
        file.integers(UNSIGNED_BYTE, "VEC3", true, 255, 51, 0);
        MeshPart part = part(
                file.with("meshes", "{'primitives':[{'mode':0,'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2}}]}"));

        assertThat(array(part.positions())).containsExactly(65535, 2, 3);
        assertThat(array(part.normals())).containsExactly(1, -1, 0);
        assertThat(array(part.colors())).containsExactly(1, 0.2f, 0, 1);
        assertThat(array(part.triangles())).isEmpty();
    }

    @Test
    void stripsAndFansKeepTheirWinding() {
        Fixture file = new Fixture();
        file.floats("VEC3", new float[12]);
        file.with(
                "meshes",
                "{'primitives':[{'mode':5,'attributes':{'POSITION':0}},{'mode':6,'attributes':{'POSITION':0}}]}");
        List<MeshPart> parts = file.with("nodes", "{'mesh':0}").read().parts();

        assertThat(array(parts.get(0).triangles())).containsExactly(0, 1, 2, 1, 3, 2);
        assertThat(array(parts.get(1).triangles())).containsExactly(1, 2, 0, 2, 3, 0);
    }

    @Test
    void normalsThatAreNotNumbersBecomeZero() {
        Fixture file = Fixture.triangle(",'NORMAL':1", "");
        file.floats("VEC3", Float.NaN, 0, 1, 0, 0, 1, 0, 0, 1);

        assertThat(array(part(file).normals())).startsWith(0, 0, 1);
    }

    @Test
    void theColourTexturesUvSetAndTransformAreApplied() {
        Fixture file = Fixture.triangle(",'TEXCOORD_0':1,'TEXCOORD_1':2", ",'material':0");
        file.floats("VEC2", new float[6]);
        file.floats("VEC2", 0, 0, 1, 0, 0, 1);
        file.with(
                        "materials",
                        "{'occlusionTexture':{'index':0},'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':1,"
                                + "'extensions':{'KHR_texture_transform':{'offset':[0,1],'rotation':1.57079633,'scale':[0.5,0.25]}}}}}")
                .with("textures", "{'source':0,'sampler':0}")
                .with("samplers", "{'wrapS':33071}")
                .with("images", "{'uri':'data:image/png;base64,AQID'}");
        MeshPart part = part(file);

        assertThat(array(part.uvs())).containsExactly(new float[] {0, 1, 0, 0.5f, 0.25f, 1}, within(1e-6f));
        assertThat(part.material().textures()).containsOnlyKeys(Material.Slot.COLOR, Material.Slot.OCCLUSION);
        assertThat(array(part.uvs(1))).containsExactly(new float[6]);
        Texture texture = part.material().textures().get(Material.Slot.COLOR);
        assertThat(texture.bytes()).containsExactly(1, 2, 3);
        assertThat(texture.mimeType()).isEqualTo("image/png");
        assertThat(List.of(texture.wrapU(), texture.wrapV())).containsExactly(Texture.Wrap.CLAMP, Texture.Wrap.REPEAT);
    }

    @Test
    void aSpecularGlossinessPaintKeepsItsColourAndIsNoMetal() {
        Fixture file = Fixture.triangle("", ",'material':0")
                .with("extensionsRequired", "'KHR_materials_pbrSpecularGlossiness'", "'KHR_lights_punctual'")
                .with(
                        "materials",
                        "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,0,0,1],'specularFactor':[0.04,0.04,0.04],"
                                + "'glossinessFactor':0.25}}}");
        Material material = part(file).material();

        assertThat(material.color().distance(new Vector4f(1, 0, 0, 1))).isLessThan(1e-6f);
        assertThat(new float[] {material.metallic(), material.roughness()}).containsExactly(0, 0.75f);
    }
}
